"""The JSON export."""

import json
import re
from pathlib import Path

import pytest

import codegraph
from codegraph.present.export.archive_tables import TABLES

FORMAT_1 = Path(__file__).with_name("format-1.json")
"""A user's file. Every release must open it, so it is never made again."""

QUESTIONS = [
    ("symbols",),
    ("search", "charge"),
    ("symbol", "shop/orders.py:9"),
    ("outline", "shop"),
    ("skeleton",),
    ("public_api",),
    ("edges", None, "possible", True),
    ("unresolved",),
    ("stats",),
    ("callers", "Voucher.charge"),
    ("callers", "Card.__init__"),
    ("callees", "checkout"),
    ("references", "Method"),
    ("subtypes", "Method"),
    ("importers", "json"),
    ("path", "main", "Card.charge"),
    ("call_tree", "main"),
    ("impact", "Method"),
    ("tests", "checkout"),
    ("tests", "Ping"),
    ("untested",),
    ("unused",),
    ("overview",),
    ("cycles",),
    ("coupling",),
    ("hotspots",),
    ("subgraph", "checkout"),
    ("package_map",),
    ("to_json",),
]


@pytest.fixture(scope="module")
def loaded(shop, tmp_path_factory):
    shop.export(path := tmp_path_factory.mktemp("export") / "shop.json")
    return codegraph.load(path)


@pytest.mark.parametrize("question", QUESTIONS, ids=lambda question: question[0])
def test_a_loaded_graph_gives_the_same_answer(shop, loaded, question):
    name, *arguments = question
    expected, answer = getattr(shop, name)(*arguments), getattr(loaded, name)(*arguments)
    assert expected
    assert answer == expected
    assert getattr(answer, "__dict__", None) == getattr(expected, "__dict__", None)


def test_explain_lacks_only_the_source(shop, loaded, page):
    explanation = loaded.explain("checkout")
    assert (explanation.source, explanation.callers) == ("", shop.explain("checkout").callers)
    assert "… 6 lines not shown" in page(explanation).texts()


@pytest.mark.parametrize(
    "ask",
    [
        lambda g: g.source("main"),
        lambda g: g.review(),
        lambda g: g.refresh(),
        lambda g: g.notes.add("main", "a"),
    ],
)
def test_a_question_that_needs_the_source_says_so(loaded, ask):
    with pytest.raises(codegraph.NoSource, match="loaded from an export"):
        ask(loaded)


def test_a_workspace_s_export_holds_no_note_body_or_local_path(tmp_path):
    (folder := tmp_path / "checkout").mkdir()
    (folder / "a.py").write_text("def f():\n    return 'in the body'\n")
    graph = codegraph.index({"api": folder}, cache=False)
    graph.notes.add("f", "in a note")
    assert not re.search("in the body|in a note|checkout", graph.to_json())
    graph.export(tmp_path / "a.json")
    assert list(codegraph.load(tmp_path / "a.json").members) == ["api"]


def test_an_export_holds_mentions_but_not_the_text_around_them(tmp_path):
    files = {
        "user-card.py": "def charge(): ...\nx = 'secret charge'",
        "jobs.yml": "token: secret\n\nrun: charge, user-card\nother: user-cards, recharge",
    }
    graph = codegraph.index_sources(files)
    assert "secret" not in graph.to_json().partition('"mentions"')[2]
    graph.export(tmp_path / "a.json")
    loaded = codegraph.load(tmp_path / "a.json")
    for name, places in (("charge", ["jobs.yml:3", "user-card.py:2"]), ("user-card.py", ["jobs.yml:3"])):
        assert [f"{each.file}:{each.line}" for each in loaded.references(name).mentions] == places
    assert loaded.to_json() == graph.to_json()


def test_format_1_still_opens():
    graph = codegraph.load(FORMAT_1)
    checkout = graph.symbol("checkout")
    assert (checkout.id, checkout.line, checkout.doc) == ("shop/orders.py::checkout", 7, "Charge twice.")
    callers = graph.callers("Voucher.charge")
    assert [(hit.symbol, hit.line, hit.confidence) for hit in callers] == [
        (checkout, n, "possible") for n in (9, 10)
    ]
    assert [site.line for site in callers.unresolved] == [11]
    assert "holds no mentions" in callers.remarks[0]
    assert [hit.symbol.name for hit in graph.callers("Card.__init__")] == ["main"]
    assert [hit.file for hit in graph.importers("json")] == ["shop/orders.py"]
    unused = {row.symbol.name for row in graph.unused(library=False)}
    assert "_dead" in unused and not unused & {"main", "kept"}
    (command,) = graph.tests("Ping").commands
    assert "./svc" in command
    assert [each.file for each in graph.diagnostics] == ["broken.py"]


def changed(tmp_path, change):
    change(data := json.loads(FORMAT_1.read_text(encoding="utf-8")))
    (path := tmp_path / "changed.json").write_text(json.dumps(data))
    return path


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda data: data.update(version=2, symbols="anything"), "version 2.*up to version 1. Upgrade"),
        (lambda data: data.update(format="other"), "not a codegraph export"),
        (lambda data: data.pop("version"), "not a whole codegraph export"),
        (lambda data: data["edges"][0].update(line="3"), r"damaged.*edges\[0\].line"),
        (lambda data: data["edges"][0].update(line=2**70), r"damaged.*edges\[0\].line"),
        (lambda data: data["symbols"][0].update(kind="thing"), "damaged.*thing"),
        (lambda data: data["edges"][0].update(target="gone.py::f"), "no symbol has the id 'gone.py::f'"),
        (lambda data: data["files"].pop(), "no file has the path"),
        (lambda data: data["symbols"].append(data["symbols"][0]), "have one id"),
        (lambda data: data["symbols"][0].update(parent=data["symbols"][0]["id"]), "inside itself"),
    ],
)
def test_a_bad_export_is_refused_with_the_cause(tmp_path, change, message):
    with pytest.raises(codegraph.ExportError, match=message):
        codegraph.load(changed(tmp_path, change))


def test_a_missing_or_cut_file_is_refused(tmp_path):
    with pytest.raises(codegraph.ExportError, match="Cannot read"):
        codegraph.load(tmp_path / "cut.json")
    (tmp_path / "cut.json").write_bytes(FORMAT_1.read_bytes()[:-50])
    with pytest.raises(codegraph.ExportError, match="not a whole"):
        codegraph.load(tmp_path / "cut.json")


def test_unknown_additions_are_ignored_and_a_missing_table_is_empty(tmp_path):
    def change(data):
        data["later"] = [data.pop("unresolved")]
        data["symbols"][0]["later"] = 1

    graph = codegraph.load(changed(tmp_path, change))
    assert (graph.symbols(), graph.unresolved()) == (codegraph.load(FORMAT_1).symbols(), [])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_an_export_that_a_windows_shell_saved_opens(tmp_path, encoding):
    (tmp_path / "a.json").write_text(FORMAT_1.read_text(encoding="utf-8"), encoding, newline="\r\n")
    assert codegraph.load(tmp_path / "a.json").edges() == codegraph.load(FORMAT_1).edges()


def test_every_table_and_column_of_the_graph_is_exported():
    schema = Path(codegraph.__file__).with_name("store").joinpath("schema.sql").read_text(encoding="utf-8")
    tables = re.findall(r"CREATE TABLE (\w+) \((.*?)\n\)", schema.partition("-- The ledger")[0], re.DOTALL)
    stored = {
        name: set(re.findall(r"^    ([a-z_]+) ", body, re.MULTILINE)) - {"key"} for name, body in tables
    }
    exported = {
        table.name: {*(column.stored for column in table.columns), *table.fillers} for table in TABLES
    }
    assert stored == exported | {"externals": {"name"}, "texts": {"path", "is_source", "text"}}
