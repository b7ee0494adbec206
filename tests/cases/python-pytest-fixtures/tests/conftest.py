import pytest


@pytest.fixture
def shop(shop):  # possible: conftest.py::shop
    return shop
