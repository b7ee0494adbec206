import sys
from typing import TYPE_CHECKING

if sys.version_info < (3, 9):

    def cache(function): ...

else:
    from functools import cache

if TYPE_CHECKING:

    def load(): ...

else:

    def load(): ...


def run():
    cache(run)  # external: functools.cache; possible: main.py::cache; never: main.py::cache
    load()  # calls: main.py::load; never: main.py::load#2


load()  # calls: main.py::load
