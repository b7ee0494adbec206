import json
import re
import subprocess
import sys
from types import SimpleNamespace

import pytest

import codegraph
from codegraph.tools import QUESTIONS, Toolbox, parse_roots

ARGUMENTS = {"name": "tax", "to": "tax", "path": "shop/cart.py", "query": "tax", "text": "tax"}
ARGUMENTS |= {"file": "shop/cart.py", "site": "shop/cart.py:14", "line": 14, "column": 16, "pattern": "ta*"}
COVERED_ELSEWHERE = {"annotate", "clean", "endpoint", "explore", "export", "export_notes", "import_notes"}
COVERED_ELSEWHERE |= {"baseline", "log", "pack"}


@pytest.fixture(scope="module")
def toolbox(shop):
    return Toolbox(shop, tools="all")


def ids(answer, key="results"):
    return [row["id"] for row in answer.envelope[key]]


@pytest.mark.parametrize("name", [name for name in QUESTIONS if name not in COVERED_ELSEWHERE])
def test_every_question_answers_as_text_and_as_json(toolbox, name):
    needed = {p.name: ARGUMENTS[p.name] for p in QUESTIONS[name].parameters if p.required}
    answer = toolbox.call(name, needed)
    assert (answer.status, bool(answer.text)) == ("ok", True), answer.text
    assert json.loads(json.dumps(answer.envelope)) == answer.envelope
    if any(parameter.name == "mermaid" for parameter in QUESTIONS[name].parameters):
        assert toolbox.call(name, needed | {"mermaid": True}).text.startswith("flowchart")


def test_the_envelope_cites_each_row_and_names_the_state(shop):
    text = Toolbox(shop, json=True).call("trace", {"name": "tax", "limit": 1}).text
    envelope = json.loads(text)
    (row,) = envelope["results"]
    assert [row[key] for key in ("id", "file", "line", "start_line", "end_line")] == [
        "shop/prices.py::total", "shop/prices.py", 10, 9, 10,
    ]  # fmt: skip
    assert [envelope[key] for key in ("status", "total", "truncated", "next_offset")] == ["ok", 2, True, 1]
    assert envelope["index"].items() >= {"generation": 1, "freshness": "fresh", "partly_parsed": 0}.items()
    assert (
        envelope["commit"]
        == subprocess.check_output(["git", "rev-parse", "HEAD"], cwd=shop, text=True).strip()
    )
    assert Toolbox(shop, json=True).call("trace", {"name": "tax", "limit": 1}).text == text


def test_rows_are_cited_and_counted_with_production_first(toolbox):
    assert toolbox.call("callers", {"name": "tax"}).text.splitlines() == [
        "Callers of shop/prices.py::tax: 2 of 2 (1 in tests)",
        "shop/prices.py:10  total  return amount + tax(amount)",
        "a_tests/test_prices.py:5  test_tax  [test]  assert tax(10) == 2",
    ]


@pytest.mark.parametrize(
    ("narrowing", "kept"),
    [({"tests": False}, "shop/prices.py::total"), ({"scope": "a_tests"}, "a_tests/test_prices.py::test_tax")],
)
def test_narrowing_says_what_it_left_out(toolbox, narrowing, kept):
    answer = toolbox.call("callers", {"name": "tax", **narrowing})
    assert ids(answer) == [kept]
    assert "Left out: 1 row" in answer.text


@pytest.mark.parametrize(
    ("tool", "arguments", "status", "code"),
    [
        ("callers", {"name": "taxx"}, "not_found", "symbol_not_found"),
        ("callers", {"name": "tax", "scope": "nowhere"}, "not_found", "symbol_not_found"),
        ("callers", {"name": "save"}, "ambiguous", "ambiguous_symbol"),
        ("callers", {}, "invalid_request", "invalid_argument"),
        ("callers", {"name": " "}, "invalid_request", "invalid_argument"),
        ("callers", {"name": "a\0b"}, "invalid_request", "invalid_argument"),
        ("callers", {"name": "\ud800"}, "invalid_request", "invalid_argument"),
        ("callers", {"name": "tax", "deep": 2}, "invalid_request", "invalid_argument"),
        ("callers", {"name": "tax", "depth": "far"}, "invalid_request", "invalid_argument"),
        ("callers", {"name": "tax", "limit": 0}, "invalid_request", "invalid_argument"),
        ("trace", {"name": "tax", "direction": "up"}, "invalid_request", "invalid_argument"),
        ("source", {"name": "../elsewhere.py"}, "invalid_request", "outside_root"),
        ("outline", {"path": "/"}, "invalid_request", "outside_root"),
        ("stats", {"directory": ".."}, "invalid_request", "outside_root"),
        ("stats", {"directory": "missing"}, "invalid_request", "invalid_root"),
        ("export", {"output": "../graph.json"}, "invalid_request", "outside_root"),
        ("export", {"output": "codegraph.toml"}, "invalid_request", "invalid_argument"),
        ("review", {"base": "no-such-branch"}, "error", "git_error"),
        ("nothing", {}, "invalid_request", "unknown_tool"),
    ],
)
def test_a_failure_has_a_code_and_a_next_action(shop, tool, arguments, status, code):
    envelope = json.loads(Toolbox(shop, tools="all", json=True).call(tool, arguments).text)
    assert (envelope["status"], envelope["code"], envelope["results"]) == (status, code, [])
    assert envelope["message"] and envelope["next_action"]


def test_candidates_can_be_given_back(toolbox):
    candidates = ids(toolbox.call("callers", {"name": "save"}), "candidates")
    assert candidates == ["shop/cart.py::Cart.save", "shop/cart.py::Store.save"]
    assert ids(toolbox.call("callers", {"name": candidates[0]})) == ["shop/cart.py::checkout"]


def test_one_unknown_name_does_not_cost_the_others(toolbox):
    answer = toolbox.call("get_symbol", {"name": ["tax", "totl", "checkout"]})
    assert answer.status == "not_found"
    for part in (
        "Nothing matches 'totl'",
        "6      return round(amount * RATE)",
        "18      return Cart().save()",
    ):
        assert part in answer.text


def test_an_edit_shows_in_the_next_answer(own_shop, write):
    toolbox = Toolbox(own_shop)
    assert not toolbox.call("impact").failed
    write(
        own_shop, {"shop/prices.py": "def tax(amount, rate): ...\ndef total(amount): ...\n", "b.py": "def (:"}
    )
    answer = toolbox.call("impact")
    assert answer.failed
    assert re.search(
        r"Broken: 1 of 1.*\na_tests/test_prices.py:5  test_tax  \[argument mismatch", answer.text
    )
    assert (answer.envelope["index"]["partly_parsed"], "1 file only partly parsed" in answer.text) == (
        1,
        True,
    )


def test_notes_are_added_shown_changed_and_removed(own_shop):
    toolbox = Toolbox(own_shop, tools="all")
    (note,) = ids(toolbox.call("annotate", {"name": "tax", "text": "Rounds", "tags": "money"}))
    assert "shop/prices.py:4  tax  Rounds  #money" in toolbox.call("get_symbol", {"name": "tax"}).text
    toolbox.call("annotate", {"note": note, "text": "Rounds to even"})
    toolbox.call("export_notes", {"output": "kept.json"})
    toolbox.call("annotate", {"note": note, "remove": True})
    assert ids(toolbox.call("notes")) == []
    toolbox.call("import_notes", {"file": "kept.json"})
    assert toolbox.call("clean").envelope["summary"]["indexes_removed"] == 1
    assert "Rounds to even" in toolbox.call("overview", {"topic": "notes"}).text


def test_directory_picks_a_repository_inside_the_root(tmp_path, write):
    files = {
        "one/.git/x": "",
        "one/src/a.py": "def f(): ...",
        "one/b.py": "def g(): ...",
        "two/a.py": "def h(): ...",
    }
    root = write(tmp_path / "root", files)
    (root / "link").symlink_to(write(tmp_path / "outside", {"c.py": "def secret(): ..."}))
    toolbox = Toolbox(root)
    assert ids(toolbox.call("list_symbols", {"directory": "one/src"})) == ["b.py::g", "src/a.py::f"]
    assert ids(toolbox.call("list_symbols", {"directory": "one/src", "path": "."})) == ["src/a.py::f"]
    assert ids(toolbox.call("list_symbols", {"directory": str(root / "two")})) == ["a.py::h"]
    assert toolbox.call("list_symbols", {"directory": "link"}).envelope["code"] == "outside_root"


def test_a_worktree_inside_the_root_is_not_answered_from_the_root(own_shop, write):
    subprocess.run(["git", "worktree", "add", "-q", "--detach", "trees/fix"], cwd=own_shop, check=True)
    write(own_shop, {"trees/fix/new.py": "def added(): ..."})
    assert ids(Toolbox(own_shop).call("list_symbols", {"query": "added", "directory": "trees/fix"})) == [
        "new.py::added"
    ]


def test_the_home_folder_is_a_root_only_if_named(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    assert Toolbox().call("overview").envelope["code"] == "no_root"
    assert Toolbox(tmp_path).call("overview").status == "ok"


def test_a_workspace_is_one_graph(shop, tmp_path, write):
    write(tmp_path, {"page.py": "from shop.prices import tax\ndef price(): return tax(1)\n"})
    toolbox = Toolbox(*parse_roots([f"api={shop}", f"web={tmp_path}"]))
    answer = toolbox.call("trace", {"name": f"{shop}/shop/prices.py:4", "tests": False})
    assert ids(answer) == ["api/shop/prices.py::total", "web/page.py::price"]
    assert toolbox.locate("web/page.py") == tmp_path / "page.py"


def test_export_writes_a_new_file_or_refuses_to_overflow(own_shop):
    toolbox = Toolbox(own_shop, tools="all")
    assert toolbox.call("export", {"output": "graph.json"}).status == "ok"
    assert codegraph.load(own_shop / "graph.json").symbol("tax").line == 4
    assert toolbox.call("export", {"format": "dot"}).text.startswith("digraph")
    assert "Write it to a file" in toolbox.call("export", {"format": "graphml"}).text


def test_the_explorer_is_started_once_reported_and_stopped(toolbox, monkeypatch):
    running = []

    def serve(graph, port, registry):
        running.append(port)
        return SimpleNamespace(url="http://127.0.0.1:1/", stop=running.clear, is_running=True)

    monkeypatch.setitem(sys.modules, "codegraph_explorer", SimpleNamespace(serve=serve))
    for action in ("start", "start", "status"):
        assert "http://127.0.0.1:1/" in toolbox.call("explore", {"action": action}).text
    assert running == [0]
    assert (toolbox.call("explore", {"action": "stop"}).text, running) == ("explorer: stopped", [])


def test_an_absent_explorer_says_how_to_install_it(toolbox, monkeypatch):
    monkeypatch.setitem(sys.modules, "codegraph_explorer", None)
    answer = toolbox.call("explore")
    assert answer.envelope["code"] == "missing_package"
    assert re.search(r"pip install \S*examples/explorer", answer.text)
