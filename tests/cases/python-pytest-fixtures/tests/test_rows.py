import pytest


class Square:
    def area(self): ...


class Circle:
    def area(self): ...


@pytest.mark.parametrize("shape, other", [pytest.param(Square(), Circle(), id="square")])
def test_area(shape, other):
    shape.area()  # possible: tests/test_rows.py::Square.area; never: tests/test_rows.py::Circle.area


@pytest.mark.parametrize("kind", [Circle])
def test_made(kind):
    kind().area()  # possible: tests/test_rows.py::Circle.area; never: tests/test_rows.py::Square.area
