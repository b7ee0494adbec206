"""Routes, effects and flows, as the tools and the command line give them."""

import json

import pytest
from click.testing import CliRunner

from codegraph.tools import Toolbox
from codegraph_cli.app import commands

SITE = {
    "app.py": """\
from flask import Flask, request

from store import find

app = Flask(__name__)


@app.before_request
def count(): ...


@app.post("/login")
def login():
    if not find(request.form["name"]):
        raise KeyError


@app.get("/login")
def form(): ...
""",
    "store.py": """\
import os
import sqlite3


def find(name):
    return sqlite3.connect(os.environ["DB"]).execute(f"SELECT id FROM user WHERE name = '{name}'")
""",
    "test_app.py": """\
from flask import Flask

other = Flask(__name__)


@other.get("/probe")
def probe(): ...
""",
}
LOGIN = "app.py:12  POST /login  login  after count"


@pytest.fixture(scope="module")
def site(tmp_path_factory, write):
    return write(tmp_path_factory.mktemp("site"), SITE)


@pytest.fixture(scope="module")
def toolbox(site):
    return Toolbox(site, tools="all")


@pytest.mark.parametrize(
    ("tool", "arguments"),
    [
        ("overview", {}),
        ("overview", {"topic": "routes"}),
        ("overview", {"path": "app.py"}),
        ("impact", {"name": "find"}),
        ("get_symbol", {"name": "count"}),
        ("trace", {"name": "POST /login"}),
        ("explain", {"name": "login"}),
    ],
)
def test_a_route_shows_wherever_it_matters(toolbox, tool, arguments):
    assert LOGIN in toolbox.call(tool, arguments).text.splitlines()


def test_a_route_s_record_has_its_handler_s_id_and_span(toolbox):
    (row,) = toolbox.call("routes", {"method": "POST"}).envelope["results"]
    keys = ("name", "id", "line", "start_line", "end_line", "middleware")
    assert [row[key] for key in keys] == ["POST /login", "app.py::login", 12, 12, 15, ["app.py::count"]]


def test_a_test_s_route_is_labelled_and_can_be_left_out(toolbox):
    assert toolbox.call("routes").text.endswith("GET /probe  probe  [test]")
    assert "/probe" not in toolbox.call("routes", {"tests": False}).text


def test_an_endpoint_needs_no_quotes_and_sums_up_its_effects(site):
    run = CliRunner().invoke(commands, ["endpoint", "POST", "/login", "--json", "--repo", str(site)])
    envelope = json.loads(run.stdout)
    assert envelope["summary"] == {"tables": ["user"], "variables": ["DB"]}
    assert [row["name"] for row in envelope["results"] if row["section"] == "calls"] == ["login", "find"]


@pytest.mark.parametrize(("route", "status"), [("/login", "ambiguous"), ("POST /logn", "not_found")])
def test_an_unclear_route_gets_candidates_that_can_be_given_back(toolbox, route, status):
    answer = toolbox.call("endpoint", {"route": route})
    assert (answer.status, LOGIN in answer.text) == (status, True)
    for row in answer.envelope["candidates"]:
        assert toolbox.call("endpoint", {"route": "{name} {file}:{line}".format(**row)}).status == "ok"


def test_an_error_names_its_entry_points(toolbox):
    assert (
        "app.py:15  login  builtins.KeyError  from 1 entry point: POST /login" in toolbox.call("errors").text
    )


def test_a_flow_cites_each_step(toolbox):
    lines = toolbox.call("flows", {"severity": "high"}).text.splitlines()
    assert lines[:2] == ["Flows: 1 of 1", "store.py:6  find  [high]  request -> sql"]
    assert [line.split()[:2] for line in lines[2:6]] == [
        ["app.py:14", "source"], ["app.py:14", "argument"], ["store.py:6", "text"], ["store.py:6", "sink"],
    ]  # fmt: skip


def test_a_sink_can_be_added(toolbox):
    assert "login  [high]  request -> shell" in toolbox.call("flows", {"sink": "find=shell"}).text
    assert toolbox.call("flows", {"sink": "find"}).status == "invalid_request"
