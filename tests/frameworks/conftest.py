from textwrap import dedent

import pytest

import codegraph


@pytest.fixture
def build():
    """Index sources that must give no diagnostic. The keyword `main_js` is the file `main.js`."""

    def index(files=(), **sources):
        files = dict(files) | {name.replace("_", "."): text for name, text in sources.items()}
        graph = codegraph.index_sources({path: dedent(text).lstrip("\n") for path, text in files.items()})
        assert list(graph.diagnostics) == []
        return graph

    return index


@pytest.fixture
def table():
    """Each route and its handler, with the names of its middleware."""

    def rows(graph, name=lambda symbol: symbol.name):
        assert list(graph.diagnostics) == []
        return {f"{r.name} {name(r.handler)}": [name(each) for each in r.middleware] for r in graph.routes()}

    return rows
