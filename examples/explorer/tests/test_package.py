"""What the package may depend on."""

import ast
import json
from pathlib import Path

import codegraph
import codegraph_explorer


def test_it_imports_only_public_names():
    used = set()
    for file in Path(codegraph_explorer.__file__).parent.glob("*.py"):
        for node in ast.walk(ast.parse(file.read_text())):
            if isinstance(node, ast.Import | ast.ImportFrom):
                prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
                used |= {prefix + alias.name for alias in node.names}
    ours = {name.removeprefix("codegraph.") for name in used if name.startswith("codegraph.")}
    assert "Graph" in ours and ours <= set(codegraph.__all__)


def test_the_lock_file_pins_by_hash_and_names_no_registry():
    packages = json.loads((Path(__file__).parents[1] / "package-lock.json").read_text())["packages"]
    del packages[""]
    assert {("integrity" in each, "resolved" in each) for each in packages.values()} == {(True, False)}
