"""Which route serves a URL, which can never be reached, and which lack a guard."""

import pytest

import codegraph
from codegraph.tools import Toolbox

DJANGO = """
import os
from django.contrib.auth.decorators import login_required
from django.urls import include, path, re_path
def post(request): ...
def new(request): ...
def year(request): ...
def latest(request): ...
def home(request): ...
@login_required
def profile(request): ...
prefix = ""
if os.environ.get("BASE"):
    prefix = os.environ["BASE"] + "/"
urlpatterns = [
    path("posts/<slug:name>/", post),
    path("posts/new/", new),
    re_path(r"^archive/(?P<year>[0-9]{4})/$", year),
    path("archive/latest/", latest),
    path(prefix, include([path("", home), path("profile/", profile)])),
]
"""
SETTINGS = "import os\nROOT_URLCONF = 'urls'\nMIDDLEWARE = ['a.First', 'a.Second']"
FASTAPI = """
import fastapi, plugins
def user(): ...
def admin(who=fastapi.Depends(user)): ...
def check_token(): ...
app = fastapi.FastAPI()
@app.get("/open")
def open_(): ...
@app.get("/admin", dependencies=[fastapi.Depends(admin)])
def manage(): ...
@app.get("/inline")
def inline(): check_token()
@app.get("/plugin", dependencies=plugins.guards())
def plugin(): ...
"""


@pytest.fixture(scope="module")
def graph():
    return codegraph.index_sources({"urls.py": DJANGO, "settings.py": SETTINGS, "api.py": FASTAPI})


def test_a_shadowed_route_is_reported_and_never_served(graph):
    (route,) = graph.routes(unreachable=True)
    assert (route.handler.name, route.confidence) == ("new", "possible")
    assert route.unreachable == "shadowed by ANY /posts/<slug:name>/ at urls.py:16"
    assert graph.endpoint("GET /posts/new/").route.handler.name == "post"
    assert graph.endpoint(route).route == route
    assert "never reached" in graph.routes(path="/posts/new/").remarks[0]


def test_a_constrained_parameter_shadows_nothing_that_it_refuses(graph):
    assert graph.endpoint("GET /archive/latest/").route.handler.name == "latest"
    assert graph.endpoint("GET /archive/2024/").route.handler.name == "year"


def test_a_twin_under_an_optional_prefix_is_one_route(graph):
    (route,) = [each for each in graph.routes() if each.handler.name == "profile"]
    assert (route.path, route.aliases) == ("/profile/", ("/{?}/profile/",))
    assert [(r.handler.name, r.confidence) for r in graph.routes(path="/base/profile/")] == [
        ("profile", "possible")
    ]
    assert graph.routes(path="/no/such/page/") == []


@pytest.mark.parametrize(
    ("guards", "handlers"),
    [
        ("user", {"open_", "inline", "plugin"}),
        (["admin", "check_token"], {"open_", "plugin"}),
        ("api.py::check_token", {"open_", "manage", "plugin"}),
    ],
)
def test_routes_without_a_guard(graph, guards, handlers):
    found = graph.routes(framework="fastapi", without=guards)
    assert {route.handler.name for route in found} == handlers
    assert [route.handler.name for route in found if route.incomplete] == ["plugin"]
    assert "could not be read" in found.remarks[0]


def test_a_guard_may_be_external_and_a_misspelt_one_is_an_error(graph):
    assert "profile" not in {route.handler.name for route in graph.routes(without="login_required")}
    with pytest.raises(codegraph.SymbolNotFound):
        graph.routes(without="login_requierd")


def test_shared_middleware_is_printed_once(graph):
    text = Toolbox(graph, tools="all").call("routes", {"framework": "django"}).text
    assert text.count("a.Second") == 1
    assert "after (shared), django.contrib.auth.decorators.login_required" in text


def test_an_export_matches_as_the_graph_does(graph, tmp_path):
    graph.export(tmp_path / "graph.json")
    loaded = codegraph.load(tmp_path / "graph.json")
    assert loaded.routes() == graph.routes()
    assert loaded.endpoint("GET /posts/new/").route.handler.name == "post"
