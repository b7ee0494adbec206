"""`calls`, `definition`, several targets at once, and names outside the repository."""

import json

import pytest

import codegraph

NOTEBOOK = {
    "cells": [
        {"cell_type": "markdown", "source": "It's (a) note"},
        {"cell_type": "code", "source": "%time 1\nimport requests\nrequests.get('é', timeout=1)"},
    ],
    "metadata": {},
    "nbformat": 4,
}
SOURCES = {
    "app/client.py": """\
import functools, os
import requests
from requests import get as fetch


class Session:
    def send(self, body): ...


@functools.lru_cache(maxsize=1)
def careless(url, **options):
    "é" and fetch(url, **options)


async def careful(url):
    session = Session()
    session.send(requests.get(
        url,  # the address
        timeout=(3, 5),
    ))
    return requests.post(url).json()
""",
    "app/main.py": "from app.client import careful, careless\ndef main(): careful('a'), careless('b')\n",
    "study.ipynb": json.dumps(NOTEBOOK),
    "web/a.ts": "class Box<T> {}\nexport function put<T>(a: T, b: T) { new Box<T>(); put<T>(a, { ...a }) }\n",
    "web/View.vue": "<template><p @click='put(1, 2)'/></template>\n"
    "<script setup>import { put } from './a'</script>",
    "go.mod": "module m\n",
    "g.go": 'package m\nimport "net/http"\nfunc Get() { http.Get("u" + "v") }\n',
    "J.java": 'class J { J(int a) {} void m(String s) { new J(1).m("x"); } }\n',
    "K.kt": 'class K { fun get(a: Int = 0, b: String = "", then: () -> Unit = {}) {} }\n'
    "fun <T> make(a: T) {}\nfun use(k: K) {\n"
    ' k.get(1, b = "$")\n k.get(2) { k }\n k.get { }\n make<Int>(set(3))\n}\n',
}


@pytest.fixture(scope="module")
def graph():
    return codegraph.index_sources(SOURCES)


def written(sites):
    return [(site.file, site.line, site.arguments, site.keywords) for site in sites]


def test_calls_of_an_outside_name_are_found_under_any_alias(graph):
    assert written(graph.calls("requests.get"))[:2] == [
        ("app/client.py", 12, ("url", "**options"), {}),
        ("app/client.py", 17, ("url",), {"timeout": "(3, 5)"}),
    ]


def test_a_pattern_takes_outside_names_and_ours(graph):
    assert {site.target.id for site in graph.calls("requests.*")} >= {"requests.get", "requests.post"}
    assert [site.arguments for site in graph.calls("app.client.care*")] == [("'a'",), ("'b'",)]
    assert graph.calls("nothing.*") == []


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("put", [("1", "2"), ("a", "{ ...a }")]),
        ("Box", [()]),
        ("net/http.Get", [('"u" + "v"',)]),
        ("J.m", [('"x"',)]),
        ("J.java::J", [("1",)]),
        ("K.get", [("1",), ("2", "{ k }"), ("{ }",)]),
        ("make", [("set(3)",)]),
    ],
)
def test_arguments_are_read_in_every_language(graph, name, expected):
    assert [site.arguments for site in graph.calls(name)] == expected


def test_named_arguments_are_keywords_in_kotlin(graph):
    assert graph.calls("K.get")[0].keywords == {"b": '"$"'}


def test_arguments_are_read_in_a_notebook(graph):
    assert written(graph.calls("requests.get"))[2][2:] == (("'é'",), {"timeout": "1"})


@pytest.mark.parametrize(
    ("line", "word", "expected"),
    [
        (17, "send", ["app/client.py::Session.send"]),
        (16, "Session", ["app/client.py::Session"]),
        (12, "fetch", ["requests.get"]),
        (15, "careful", ["app/client.py::careful"]),
        (18, "url", []),
    ],
)
def test_any_column_of_a_name_gives_its_definition(graph, line, word, expected):
    start = SOURCES["app/client.py"].splitlines()[line - 1].index(word) + 1
    for column in range(start, start + len(word)):
        assert [symbol.id for symbol in graph.definition("app/client.py", line, column)] == expected


def test_an_import_leads_to_its_module_and_its_names(graph):
    found = [[each.id for each in graph.definition("app/main.py", 1, column)] for column in (11, 25)]
    assert found == [["app/client.py"], ["app/client.py::careful"]]


def test_a_place_past_the_file_is_refused(graph):
    with pytest.raises(codegraph.InvalidArgument, match="line must be at most"):
        graph.definition("app/main.py", 99, 1)


@pytest.mark.parametrize("question", ["callers", "callees", "references", "impact"])
def test_several_targets_give_the_hits_of_each(graph, question):
    def found(ref):
        return {hit.symbol.id for hit in getattr(graph, question)(ref)}

    assert found("careless") != found("Session.send")
    assert found(iter(["careless", graph.symbol("Session.send")])) == found("careless") | found(
        "Session.send"
    )


@pytest.mark.parametrize("name", ["os.system", "requests.delete", "pickle.loads", "os/exec.Command"])
def test_an_outside_name_that_nothing_calls_gives_an_empty_answer(graph, name):
    assert graph.callers(name) == graph.references(name) == graph.calls(name) == graph.impact(name) == []


@pytest.mark.parametrize(
    "name", ["Sesion.send", "Missing.run", "clint.careful", "app.gone", "gone.py", "gone"]
)
def test_a_slip_in_one_of_our_names_is_not_taken_for_an_outside_one(graph, name):
    with pytest.raises(codegraph.SymbolNotFound):
        graph.callers(name)


def test_symbols_are_filtered_by_trait_and_decorator(graph):
    assert [each.name for each in graph.symbols(trait="async")] == ["careful"]
    for name in ("lru_cache", "@functools.lru_cache", "functools.*", ["other", "lru_cache"]):
        assert [each.name for each in graph.symbols(decorator=name)] == ["careless"]
    assert graph.symbols(decorator="cache") == []


def test_a_symbols_kind_has_one_column_whatever_row_holds_it(graph):
    callers, hotspots = graph.callers("careful").to_pandas(), graph.hotspots().to_pandas()
    assert (callers.kind[0], callers.symbol_kind[0]) == ("calls", "function")
    assert "symbol_kind" in hotspots and "kind" not in hotspots


def test_a_member_of_an_outside_variable_is_found_as_it_is_written():
    source = "import os, typing\nos.environ.get('A')\nos.environ.setdefault('B', '')\n"
    source += "def fill(other: typing.MutableMapping): other.setdefault(1)\n"
    graph = codegraph.index_sources({"a.py": source})
    assert [hit.line for hit in graph.callers("os.environ.get")] == [2]
    assert [site.line for site in graph.calls("os.environ.setdefault")] == [3]
    assert (
        [site.line for site in graph.calls("os.environ.*")]
        == [site.line for site in graph.calls("os.*")]
        == [2, 3]
    )


@pytest.mark.parametrize("question", ["callers", "references", "impact", "tests", "calls"])
def test_a_slip_in_an_outside_name_is_remarked_on(graph, question):
    ask = getattr(graph, question)
    assert "Nothing uses requests.pots. Did you mean requests.post?" in ask("requests.pots").remarks
    for name in ("requests.post", "requests.delete"):
        assert not any("Did you mean" in remark for remark in ask(name).remarks)


def test_a_pattern_that_matches_no_name_says_so(graph):
    assert graph.calls("reqests.*").remarks == (
        "reqests.* matches no symbol, and no outside name that is called.",
    )
    assert graph.calls("app.main.*") == [] and not graph.calls("app.main.*").remarks
