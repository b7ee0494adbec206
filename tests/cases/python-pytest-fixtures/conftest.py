import pytest

pytest_plugins = ["support"]


class Shop:
    def open(self): ...


@pytest.fixture
def shop():
    yield Shop()


@pytest.fixture(name="till")
def make_till(shop):  # possible: conftest.py::shop
    return shop
