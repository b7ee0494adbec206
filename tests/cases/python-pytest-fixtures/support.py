import pytest


@pytest.fixture
def clock(): ...
