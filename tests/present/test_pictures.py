"""The pictures of one feature and of one change."""

import subprocess
from xml.etree import ElementTree

import pytest

import codegraph

APPLICATION = {
    "api.py": """import sqlite3

from fastapi import Depends, FastAPI

app = FastAPI()


def signed_in():
    sqlite3.connect("db").execute("SELECT id FROM session")


def store(text):
    sqlite3.connect("db").execute("INSERT INTO post VALUES (?)", [text])


def tidy(text): ...


@app.post("/posts", dependencies=[Depends(signed_in)])
def create(text):
    store(tidy(text))


@app.get("/posts")
def index():
    sqlite3.connect("db").execute("SELECT * FROM post")


@app.get("/<img>")
def health(): ...


def idle(): ...
""",
    "web/client.js": """export const send = () => fetch("/posts", { method: "POST" });
export const load = () => fetch("/posts");
""",
    "web/pages.jsx": """import { load, send } from "./client.js";

export function Editor() { send(); return <p />; }
export function Feed() { load(); return <p />; }
export function Home() { return <Editor />; }
""",
    "test_api.py": """from api import create, tidy


def test_create():
    create("a")


def test_tidy():
    tidy("a")
""",
}


@pytest.fixture(scope="module")
def graph():
    return codegraph.index_sources(APPLICATION)


def names(picture):
    return {heading: [card.name for card in cards] for heading, cards in picture.columns.items()}


def joined(picture):
    cards = {card.id: card.name for column in picture.columns.values() for card in column}
    return {
        (cards[each.source], each.label.split(",")[0], cards[each.target]) for each in picture.connections
    }


@pytest.mark.parametrize("start", ["Editor", "send", "POST /posts", "signed_in", "create", "tidy", "session"])
def test_a_feature_is_found_from_each_of_its_parts(graph, start):
    picture = graph.feature(start)
    assert list(names(picture).items()) == [
        ("Pages", ["Editor"]),
        ("Requests", ["send"]),
        ("Routes", ["POST /posts"]),
        ("Guards", ["signed_in"]),
        ("Handlers", ["create"]),
        ("Calls", ["store", "tidy"]),
        ("Tables", ["session"] if start == "session" else ["post", "session"]),
    ]
    assert [card.name for cards in picture.columns.values() for card in cards if card.is_start] == [start]


def test_a_table_is_joined_to_what_uses_it(graph):
    assert {each for each in joined(graph.feature("POST /posts")) if each[2] in ("post", "session")} == {
        ("store", "writes", "post"),
        ("signed_in", "reads", "session"),
    }
    picture = graph.feature("table post")
    assert names(picture)["Routes"] == [route.name for route in graph.tables("post")[0].routes]
    assert {("Feed", "leads to", "load"), ("GET /posts", "runs", "index")} <= joined(picture)
    assert names(picture)["Calls"] == ["store"]


def test_every_card_s_own_picture_holds_it(graph):
    for cards in graph.feature("post").columns.values():
        for card in cards:
            assert card.name in {
                name for each in names(graph.feature(card.feature)).values() for name in each
            }


def test_a_path_stands_for_all_its_routes(graph):
    assert names(graph.feature("/posts"))["Routes"] == ["GET /posts", "POST /posts"]


def test_a_page_stands_for_the_components_inside_it(graph):
    assert ("Home", "leads to", "send") in joined(graph.feature("Home"))


def test_a_start_that_leads_to_no_route_is_refused(graph):
    with pytest.raises(codegraph.InvalidArgument, match="idle is not seen to request a route"):
        graph.feature("idle")
    with pytest.raises(codegraph.RouteNotFound):
        graph.feature("PUT /posts")


def test_the_notebook_and_the_file_hold_text_as_text(graph, page, tmp_path):
    picture = graph.feature("health")
    assert "GET /<img>" in page(picture).texts("text") and not page(picture).all("img")
    assert "No production code in the repository is seen to request this." in page(picture).texts()
    for _ in range(2):
        picture.export(tmp_path / "feature.svg")
    assert "GET /<img>" in ElementTree.parse(tmp_path / "feature.svg").getroot().itertext()


def test_a_crowded_column_is_cut_in_the_drawing_only(page):
    routes = "".join(f"@app.get('/{n}', dependencies=[Depends(guard)])\ndef h{n}(): ...\n" for n in range(12))
    source = f"from fastapi import Depends, FastAPI\napp = FastAPI()\ndef guard(): ...\n{routes}"
    picture = codegraph.index_sources({"a.py": source}).feature("guard")
    assert len(picture.columns["Routes"]) == 12
    texts = page(picture).texts("text")
    assert "Routes: 8 of 12" in texts
    assert {f"h{text[5:]}" for text in texts if text.startswith("GET /")} == {t for t in texts if t[0] == "h"}


def test_a_change(tmp_path, page):
    for path in ("api.py", "test_api.py"):
        (tmp_path / path).write_text(APPLICATION[path])
    for command in ("init -q", "add .", "-c user.name=a -c user.email=a@example.test commit -qm a"):
        subprocess.run(["git", *command.split()], cwd=tmp_path, check=True)
    graph = codegraph.index(tmp_path, cache=False)
    assert graph.review().draw().remarks == ("No indexed file has changed.",)
    edited = APPLICATION["api.py"].replace("def store(text)", "def store(text, author)")
    (tmp_path / "api.py").write_text(edited.replace("FROM session", "FROM token"))
    picture = graph.review().draw()
    assert joined(picture) == {
        ("store", "breaks", "create"),
        ("create", "runs for", "POST /posts"),
        ("create", "is tested by", "test_api.py"),
    }
    assert names(picture)["Touched"] == ["store", "signed_in"]
    assert "test_api.py::test_create" in page(picture).texts("pre")[0]
