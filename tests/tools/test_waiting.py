"""A toolbox with patience, while its first build is held up."""

import queue
import threading

import pytest

import codegraph
from codegraph.tools import Status, Toolbox

EARLY = {
    "source": {"name": "tax"},
    "outline": {"path": "shop/cart.py"},
    "search": {"query": "save"},
    "list_symbols": {"query": "total"},
}
LATE = {
    "callers": {"name": "tax"},
    "get_symbol": {"name": "tax"},
    "stats": {},
    "search": {"query": "absent"},
    "source": {"name": "absent"},
}


@pytest.fixture
def building(own_shop, tmp_path, monkeypatch):
    """A toolbox whose build has reached resolution, and a function that lets it finish."""
    monkeypatch.setenv("CODEGRAPH_HOME", str(tmp_path / "home"))
    monkeypatch.setattr("codegraph.tools.waiting.EARLY_ANSWER_SECONDS", 0)
    reached, go_on = threading.Event(), threading.Event()

    def hold(stage, done, total):
        if stage == "resolve":
            reached.set()
            go_on.wait()

    toolbox = Toolbox(own_shop, tools="all", progress=hold, patience=0)
    thread = threading.Thread(target=toolbox.prepare)
    thread.start()
    reached.wait(60)
    yield toolbox, lambda: (go_on.set(), thread.join())
    go_on.set()
    thread.join()


def test_definitions_come_early_and_all_else_says_when_to_ask_again(building, own_shop):
    toolbox, finish = building
    early = {name: toolbox.call(name, arguments) for name, arguments in EARLY.items()}
    for name, arguments in LATE.items():
        answer = toolbox.call(name, arguments)
        assert (name, answer.status) == (name, Status.INDEXING)
        assert "resolve: 0 of 4 files). Ask again in" in answer.text

    finish()
    whole = Toolbox(own_shop, tools="all", patience=60)
    for name, answer in early.items():
        assert "definitions alone" in answer.text
        assert answer.envelope["results"] == whole.call(name, EARLY[name]).envelope["results"]


def test_definitions_that_an_edit_has_outdated_are_not_given(building, own_shop):
    (own_shop / "shop/new.py").write_text("def save_all(): ...")
    assert building[0].call("search", EARLY["search"]).status is Status.INDEXING


FILLER = {f"shop/part{number}.py": f"def part{number}(): ..." for number in range(60)}
FAR = {
    "zoo/pens.py": "class Pen:\n    def clean(self): ...",
    "zoo/cages.py": "class Cage:\n    def clean(self): ...",
}


@pytest.fixture
def extracting(own_shop, write, tmp_path, monkeypatch):
    """A toolbox whose build has extracted a few files, and a function that lets it go on to so many."""
    monkeypatch.setenv("CODEGRAPH_HOME", str(tmp_path / "home"))
    monkeypatch.setattr("codegraph.tools.waiting.EARLY_ANSWER_SECONDS", 0)
    write(own_shop, FILLER | FAR)
    (own_shop / "zoo/wide.py").write_text("def clean_up(): ...", encoding="utf-16")
    stops, reached, stop = queue.Queue(), threading.Semaphore(0), [3]

    def hold(stage, done, total):
        if stage == "extract" and done == stop[0]:
            reached.release()
            stop[0] = stops.get()

    def go_on(count):
        stops.put(count)
        if count:
            reached.acquire(timeout=60)
        else:
            thread.join()

    toolbox = Toolbox(own_shop, tools="all", progress=hold, patience=0, paged=False)
    thread = threading.Thread(target=toolbox.prepare)
    thread.start()
    reached.acquire(timeout=60)
    yield toolbox, go_on
    go_on(None)


@pytest.mark.parametrize(
    ("tool", "arguments"),
    [
        ("source", {"name": "Pen.clean"}),
        ("source", {"name": "zoo/pens.py:2"}),
        ("source", {"name": "clean", "in_file": "cages.py"}),
        ("outline", {"path": "zoo/pens.py"}),
        ("outline", {"path": "zoo"}),
        ("search", {"query": "clean"}),
        ("list_symbols", {"query": "Clean", "path": "zoo"}),
    ],
)
def test_the_files_that_a_question_needs_are_extracted_next(extracting, own_shop, tool, arguments):
    toolbox, go_on = extracting
    assert toolbox.call(tool, arguments).status is Status.INDEXING
    go_on(10)
    early = toolbox.call(tool, arguments)
    assert "definitions alone" in early.text
    go_on(None)
    whole = Toolbox(own_shop, tools="all", paged=False)
    assert early.envelope["results"] == whole.call(tool, arguments).envelope["results"]
    assert codegraph.index(own_shop).to_json() == codegraph.index(own_shop, cache=False).to_json()


@pytest.mark.parametrize(
    ("tool", "arguments"),
    [
        ("source", {"name": "clean"}),
        ("outline", {"path": "."}),
        ("skeleton", {}),
        ("list_symbols", {"kind": ["function"]}),
    ],
)
def test_a_part_of_the_files_does_not_pass_for_all(extracting, tool, arguments):
    toolbox, go_on = extracting
    toolbox.call("outline", {"path": "zoo/pens.py"})
    toolbox.call(tool, arguments)
    go_on(10)
    assert toolbox.call("outline", {"path": "zoo/pens.py"}).status is Status.OK
    assert toolbox.call(tool, arguments).status is Status.INDEXING


def test_pack_and_index_from(shop, own_shop, tmp_path, monkeypatch):
    pack, stages = str(tmp_path / "main.pack"), []
    assert Toolbox(shop, tools="all", confined=False).call("pack", {"output": pack}).status is Status.OK
    monkeypatch.setenv("CODEGRAPH_HOME", str(tmp_path / "home"))
    toolbox = Toolbox(own_shop, tools="all", confined=False, progress=lambda *report: stages.append(report))
    assert toolbox.call("index", {"pack": str(shop / "codegraph.toml")}).envelope["code"] == "pack_error"
    assert (toolbox.call("index", {"pack": pack}).status, stages) == (Status.OK, [])
    assert "shop/prices.py:10" in toolbox.call("callers", {"name": "tax"}).text
