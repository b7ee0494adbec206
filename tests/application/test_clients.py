"""A URL is followed through wrappers to the caller that supplies it, and to no other."""

import codegraph

SERVER = """
from flask import Flask
app = Flask(__name__)
@app.get("/api/cats/<id>")
def cat(id): ...
@app.get("/api/dogs/<id>")
def dog(id): ...
@app.post("/api/login")
def login(): ...
"""
CLIENT = """
import requests
from dataclasses import dataclass
class Resource:
    path = None
    def one(self, id): return requests.get(f"/api{self.path}/{id}")
class Cats(Resource):
    path = "/cats"
class Dogs(Resource):
    path = "/dogs"
@dataclass
class Call:
    url: str
def send(call: Call): requests.post(call.url if call.url.startswith("http") else "/api" + call.url)
"""
PAGES = """
from client import Call, Cats, Dogs, send
def cat_page(): Cats().one(1)
def dog_page(dogs: Dogs): dogs.one(2)
def login_page(): send(Call(url="/login"))
def other_page(): send(Call(url="/nothing"))
"""


def reaching(graph):
    return {
        route.handler.name: {hit.symbol.name for hit in graph.callers(route.handler, depth=None)}
        for route in graph.routes()
    }


def test_each_page_reaches_only_its_own_handler_before_and_after_an_edit():
    files = {"server.py": SERVER, "client.py": CLIENT, "pages.py": PAGES}
    graph = codegraph.index_sources(files)
    assert reaching(graph) == {"cat": {"cat_page"}, "dog": {"dog_page"}, "login": {"login_page"}}
    files["client.py"] = CLIENT.replace('"/dogs"', '"/cats"')
    files["more.py"] = "import client\ndef again(): client.send(client.Call(url='/login'))"
    graph.refresh()
    assert reaching(graph) == {
        "cat": {"cat_page", "dog_page"},
        "dog": set(),
        "login": {"login_page", "again"},
    }
    assert graph.effects() == codegraph.index_sources(dict(files)).effects()


def test_a_url_that_a_loop_rebuilds_in_many_ways_is_read_once():
    """Were each order of the twelve replacements followed, the file would pass the limit on its time."""
    steps = "".join(f"if (key == '{n}') {{ url = url.replace(key, '{n}'); continue }}\n" for n in range(12))
    page = (
        f"function load(keys) {{ let url = '/api/cats/1'\nfor (const key of keys) {{ {steps} }} fetch(url) }}"
    )
    graph = codegraph.index_sources({"server.py": SERVER, "page.js": page})
    assert (graph.diagnostics, [hit.symbol.name for hit in graph.callers("cat")]) == ([], ["load"])
