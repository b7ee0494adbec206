"""Runs the examples in the docs, on a git copy of the shop project and on the blog."""

import doctest
import re
import shutil
from pathlib import Path

import pytest

HERE = Path(__file__).parent
DOCS = HERE.parent.parent / "docs"


@pytest.fixture
def shop(repo, monkeypatch):
    repo.root = shutil.copytree(HERE / "shop", repo.root / "shop")
    monkeypatch.chdir(repo.root.parent)
    return repo.commit()


@pytest.mark.parametrize(
    "page", ["guide.md", "notes.md", "rules.md", "applications.md", "plugins/frameworks.md"]
)
def test_examples(shop, page):
    shutil.copytree(HERE / "blog", "blog")
    outcome = doctest.testfile(str(DOCS / page), module_relative=False, encoding="utf-8", verbose=False)
    assert outcome.attempted and not outcome.failed


def test_settings(shop):
    pages = "".join((DOCS / page).read_text(encoding="utf-8") for page in ("guide.md", "rules.md"))
    settings = "".join(re.findall(r"```toml\n(.*?)```", pages, re.DOTALL))
    breach = "import json\n" + (shop.root / "shop/cart.py").read_text() + "def giveaway(): ...\n"
    migration = "def _forwards(): ...\n"
    graph = shop.write(
        {"pyproject.toml": settings, "shop/cart.py": breach, "shop/migrations/a.py": migration}
    ).index()
    assert [violation.rule for violation in graph.check()] == ["forbidden"]
    assert [(hit.symbol.name, hit.grade) for hit in graph.unused()] == [
        ("_discount", "likely"),
        ("giveaway", "likely"),
    ]
