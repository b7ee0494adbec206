from unittest import mock

import pytest


def till(): ...


def test_nearest(shop, tmp_path):  # possible: tests/conftest.py::shop; external: pytest.tmp_path
    shop.open()  # possible: conftest.py::Shop.open


@mock.patch("os.getcwd")
@pytest.mark.usefixtures("clock")  # possible: support.py::clock
def test_renamed(getcwd, till):  # possible: conftest.py::make_till
    till.open()  # possible: conftest.py::Shop.open


class TestOwn:
    @pytest.fixture
    def shop(self): ...

    def test_own(self, shop): ...  # possible: tests/test_shop.py::TestOwn.shop
