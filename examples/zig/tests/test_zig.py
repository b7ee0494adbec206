"""These tests need the package to be installed, since that is how codegraph finds it."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import codegraph
from codegraph.testing import case_faults, conformance_faults

SHOP = Path(__file__).parent / "shop"


@pytest.fixture(autouse=True)
def private_home(tmp_path, monkeypatch):
    """Keep caches and notes out of the user's own folders."""
    monkeypatch.setenv("CODEGRAPH_HOME", str(tmp_path / "home"))


@pytest.mark.parametrize("check", [case_faults, conformance_faults])
def test_the_case(check):
    faults = check(SHOP)
    assert not faults, "\n".join(faults)


def test_questions():
    graph = codegraph.index(SHOP)
    price = graph.symbol("Item.price")
    assert (price.kind, price.doc, price.signature) == ("method", "With tax.", "pub fn price(self: Item) u32")
    assert not graph.diagnostics and not graph.unresolved()
    assert [hit.symbol.name for hit in graph.unused()] == ["forgotten"]
    (command,) = graph.tests("taxed").commands
    assert list(command) == ["zig", "test", "./src/cart.zig", "--test-filter", "adds the tax"]


def test_the_cli():
    program = shutil.which("codegraph", path=Path(sys.executable).parent)
    output = subprocess.check_output([program, "--repo", SHOP, "callers", "Cart.total"], text=True)
    assert "src/main.zig:7" in output
