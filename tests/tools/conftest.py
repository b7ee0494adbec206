import shutil
import subprocess

import pytest

SHOP = {
    "shop/__init__.py": "",
    "shop/prices.py": '''\
RATE = 0.2


def tax(amount):
    """The tax on an amount."""
    return round(amount * RATE)


def total(amount):
    return amount + tax(amount)


def _forgotten():
    pass
''',
    "shop/cart.py": """\
from shop.prices import total


class Store:
    def save(self):
        pass


class Cart(Store):
    def __init__(self):
        self.amount = 0

    def save(self):
        return total(self.amount)


def checkout():
    return Cart().save()
""",
    "a_tests/test_prices.py": """\
from shop.prices import tax


def test_tax():
    assert tax(10) == 2
""",
    "pyproject.toml": '[project]\nname = "shop"\n',
    "codegraph.toml": '[rules]\nforbidden = [{ from = "shop/cart.py", to = "shop/prices.py" }]\n',
}


def write(root, files):
    for path, text in files.items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_text(text)
    return root


@pytest.fixture(name="write", scope="session")
def write_fixture():
    return write


@pytest.fixture(scope="session")
def shop(tmp_path_factory):
    """A small checkout that tests must not change."""
    root = write(tmp_path_factory.mktemp("shop"), SHOP)
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"]
    for command in (["init", "-q"], ["add", "."], [*identity, "commit", "-qm", "Start"]):
        subprocess.run(["git", *command], cwd=root, check=True)
    return root


@pytest.fixture
def own_shop(shop, tmp_path):
    """A copy to change."""
    return shutil.copytree(shop, tmp_path / "shop")
