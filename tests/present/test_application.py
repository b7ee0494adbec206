"""Routes, effects and flows in a notebook and in exports. Their texts are the user's, and hostile here."""

import pytest

import codegraph

PATH = '/<img src=x>"]'
SOURCE = f"""\
import os
import sqlite3

import click
from flask import Flask, request

app = Flask(__name__)


@app.before_request
def count(): ...


@app.post({PATH!r})
def login():
    sqlite3.connect(os.environ["<img>"]).execute("SELECT '<img>' FROM user WHERE a = " + request.args["a"])
    raise KeyError


@click.command()
def sweep(): ...
"""
QUESTIONS = ["routes", "entry_points", "effects", "errors", "flows"]


@pytest.fixture(scope="module")
def graph():
    return codegraph.index_sources({"app.py": SOURCE})


@pytest.mark.parametrize("question", QUESTIONS)
def test_a_list_is_a_cited_table_of_text(graph, page, question):
    shown = page(rows := getattr(graph, question)())
    assert f"app.py:{rows[0].line}" in shown.texts("td")
    assert not shown.all("img")
    assert list(rows.to_pandas().line) == [row.line for row in rows]


def test_inner_records_are_plain_in_a_data_frame(graph):
    assert graph.routes().to_pandas().middleware[0] == ("app.py::count",)
    assert graph.errors().to_pandas().entry_points[0] == (f"route POST {PATH} at app.py:14",)
    assert all(step.endswith(" at app.py:16") for step in graph.flows().to_pandas().steps[0])


def test_an_endpoint_s_page(graph, page):
    shown = page(graph.endpoint(graph.routes()[0]))
    assert {f"POST {PATH}", "count", "login", "user", "<img>"} <= set(shown.texts())
    assert not shown.all("img")


def test_a_route_is_drawn_with_its_middleware_and_handler(graph):
    network = graph.routes().to_networkx()
    assert [(target, kind) for _, target, kind in network.edges(data="kind")] == [
        ("app.py::count", "middleware"),
        ("app.py::login", "handler"),
    ]
    assert "<img" not in graph.routes().to_mermaid()


def test_an_export_keeps_the_application(graph, tmp_path):
    graph.export(tmp_path / "a.json")
    loaded, (route,) = codegraph.load(tmp_path / "a.json"), graph.routes()
    for question in QUESTIONS[:-1]:
        assert getattr(loaded, question)() == getattr(graph, question)()
    assert (loaded.endpoint(route), loaded.impact("count").routes) == (graph.endpoint(route), [route])
    with pytest.raises(codegraph.NoSource):
        loaded.flows()
