"""The rules of docs/architecture.md that import-linter cannot state."""

import ast
import importlib
import inspect
import re
import textwrap
from collections import Counter
from pathlib import Path

import pytest

import codegraph
from codegraph.analysis.question import method, questions_in
from codegraph.present.text import Page, Style, render
from codegraph.tools import QUESTIONS
from codegraph.tools.asking import document_for

ROOT = Path(__file__).parent.parent
PUBLIC = ("codegraph", "codegraph.tools")


def nodes(pattern):
    for file in sorted(ROOT.glob(pattern)):
        yield from ((file.name, node) for node in ast.walk(ast.parse(file.read_bytes())))


@pytest.mark.parametrize(
    "adapter", ["cli/codegraph_cli", "mcp/codegraph_mcp", "explorer/codegraph_explorer", "agents"]
)
def test_adapters_use_only_the_public_api(adapter):
    public = {f"{module}.{name}" for module in PUBLIC for name in importlib.import_module(module).__all__}
    used, private = set(), []
    for file, node in nodes(f"examples/{adapter}/*.py"):
        match node:
            case ast.ImportFrom(module, names):
                used.update(f"{module}.{alias.name}" for alias in names)
            case ast.Import(names):
                used.update(alias.name for alias in names if alias.name not in PUBLIC)
            case ast.Attribute(owner, name) if re.match("_[a-z]", name):
                private += [] if ast.unparse(owner) in ("self", "os") else [f"{file}: {name}"]
    used = {name for name in used if name.startswith("codegraph.")}
    assert used and not used - public and not private


def test_no_class_name_is_defined_twice_in_the_core():
    names = Counter(node.name for _, node in nodes("codegraph/**/*.py") if isinstance(node, ast.ClassDef))
    # Each of these is public twice: as what a plugin gives, and as a row of an answer.
    assert {name for name, count in names.items() if count > 1} == {"Effect", "Package", "Route"}


def test_a_tool_has_the_defaults_of_its_method():
    for question in questions_in(codegraph.Graph):
        defaults = inspect.signature(getattr(codegraph.Graph, question.name)).parameters
        for parameter in QUESTIONS[question.name].own_parameters:
            if parameter.default not in (None, ()):
                assert parameter.checked(parameter.default) == defaults[parameter.keyword].default


def test_the_recipe_for_a_question_works():
    page = (ROOT / "docs/contributing.md").read_text(encoding="utf-8")
    modules = ("analysis.dependencies", "analysis.lookup", "analysis.definitions")
    names = {k: v for each in modules for k, v in vars(importlib.import_module(f"codegraph.{each}")).items()}
    exec(textwrap.dedent(re.search(r"```python\n(.*?) *```", page, re.DOTALL)[1]), names)
    siblings = method(names["siblings"])
    graph = codegraph.index_sources({"a.py": "def f(): ...\ndef g(): ...\n\n\ndef h(): ...\n"})
    assert [row.symbol.name for row in siblings(graph, "f")] == ["g", "h"]
    with pytest.raises(codegraph.InvalidArgument, match="within must be at least 1"):
        siblings(graph, "f", within=0)
    document = document_for(
        siblings.question, siblings.question.checked({"name": "f", "within": "1"}), graph=graph
    )
    assert render(Page(document), Style()).startswith("Siblings of a.py::f: 1 of 1\na.py:2  ")
