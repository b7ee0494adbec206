"""A plugin that fails or clashes is named, and the rest still work."""

import pytest

import codegraph
from codegraph.plugin import hookimpl
from codegraph.tools import Toolbox
from codegraph_python.language import Python

SOURCES = {"a.py": "def f(): ...", "b.go": "package b"}


class Snake(Python):
    name = "snake"
    extensions = (".snake",)

    def stubs(self):
        return {}


@pytest.fixture
def install(write, tmp_path, monkeypatch):
    def install(name, code, *fields):
        info = f"{name}-1.dist-info"
        metadata = {
            f"{info}/METADATA": "\n".join([f"Name: {name}", "Version: 1", *fields]),
            f"{info}/entry_points.txt": f"[codegraph]\n{name} = {name}",
        }
        monkeypatch.syspath_prepend(write({f"{name}.py": code, **metadata}, tmp_path / "site"))

    return install


def test_an_installed_plugin_that_fails_to_load(install, files, problems):
    install("shaky", "import its_missing_grammar")
    graph = codegraph.index_sources(SOURCES)
    assert files(graph) == sorted(SOURCES)
    assert "shaky failed to load: ModuleNotFoundError" in problems(graph)[""]


OPTIONAL = """
from codegraph.plugin import hookimpl
from codegraph_python.language import Python

class Adder(Python):
    name, extensions, grammars = "adder", (".adder",), ("tree-sitter-adder",)

    def stubs(self):
        return {}

@hookimpl
def register_languages(register):
    register(Adder())
"""


def test_an_optional_language_says_how_to_install_it_and_is_read_once_installed(install, write, tmp_path):
    install("adders", OPTIONAL, "Requires-Dist: tree_sitter_adder<2,>=1; extra == 'adder'")
    root = write({"b.go": "package b"}, tmp_path / "repo")
    with codegraph.index(root) as graph:
        assert not graph.diagnostics and not graph.blind_spots().remarks
        write({"a.adder": "def f(): ..."}, root)
        graph.refresh()
        assert graph.blind_spots().installs == {".adder": ("tree_sitter_adder<2,>=1",)}
        for tool in ("status", "overview"):
            assert 'pip install "tree_sitter_adder<2,>=1"' in Toolbox(graph, tools="all").call(tool).text
    install("tree_sitter_adder", "")
    with codegraph.index(root) as graph:
        assert graph.symbol("f").language == "adder" and not graph.blind_spots().remarks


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
