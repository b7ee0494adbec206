from . import angular  # imports: shapes/angular.py
from .round import *

square = angular.square
