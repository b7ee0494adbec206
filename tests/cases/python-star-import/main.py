from shapes import *  # imports: shapes/__init__.py
from tools import *


def draw():
    circle()  # calls: shapes/round.py::circle; never: tools.py::circle
    square()  # calls: shapes/angular.py::square
    ruler()  # calls: tools.py::ruler
    _hidden()  # unresolved: _hidden; never: shapes/round.py::_hidden
