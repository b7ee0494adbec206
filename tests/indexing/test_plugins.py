"""A plugin that fails or clashes is named, and the rest still work."""

import pytest

import codegraph
from codegraph.plugin import hookimpl
from codegraph_python.language import Python

SOURCES = {"a.py": "def f(): ...", "b.go": "package b"}


class Snake(Python):
    name = "snake"
    extensions = (".snake",)

    def stubs(self):
        return {}


@pytest.fixture
def install(write, tmp_path, monkeypatch):
    def install(name, code):
        info = f"{name}-1.dist-info"
        metadata = {
            f"{info}/METADATA": f"Name: {name}",
            f"{info}/entry_points.txt": f"[codegraph]\n{name} = {name}",
        }
        monkeypatch.syspath_prepend(write({f"{name}.py": code, **metadata}, tmp_path / "site"))

    return install


def test_an_installed_plugin_that_fails_to_load(install, files, problems):
    install("shaky", "import its_missing_grammar")
    graph = codegraph.index_sources(SOURCES)
    assert files(graph) == sorted(SOURCES)
    assert "shaky failed to load: ModuleNotFoundError" in problems(graph)[""]


def test_an_object_with_hooks():
    class Plugin:
        @hookimpl
        def register_languages(self, register):
            register(Snake())

    graph = codegraph.index_sources({"a.snake": "def f(): ..."}, plugins=[Plugin()])
    assert graph.symbol("f").language == "snake"


@pytest.mark.parametrize(
    ("attribute", "value", "message"),
    [
        ("extensions", (".py",), "snake and python both claim .py files"),
        ("api_version", 0, "snake is written for version 0 of the plugin API"),
        ("grammars", ("tree-sitter-snake",), "tree-sitter-snake"),
        ("stubs", lambda: 1 / 0, "snake plugin's stubs failed: ZeroDivisionError"),
        ("configure", lambda manifests, settings: 1 / 0, "snake cannot use the manifests and settings"),
    ],
)
def test_a_language_that_clashes_or_fails(attribute, value, message, files):
    snake = Snake()
    setattr(snake, attribute, value)
    graph = codegraph.index_sources({**SOURCES, "c.snake": ""}, plugins=[snake])
    assert set(SOURCES) <= set(files(graph))
    assert any(message in diagnostic.message for diagnostic in graph.diagnostics), graph.diagnostics
