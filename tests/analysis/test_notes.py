import os
import shutil
import subprocess
import sys

import pytest

import codegraph
from codegraph.tools import Toolbox

SOURCE = "def save():\n    return 1\n\ndef audit(): ...\n"


@pytest.fixture
def graph(repo):
    return repo.write({"a.py": SOURCE}).index()


def test_notes_are_found_edited_and_removed(graph):
    notes, edges = graph.notes, graph.edges(confidence="possible")
    note = notes.add("save", "Retries twice ✓", tags=["slow", "db"])
    link = notes.link("save", "audit", "WRITES_TO")
    assert notes.of("save") == notes.tagged("db") == [note]
    assert notes.links("audit") == notes.links(kind="WRITES_TO") == [link]
    assert notes.of("audit") == notes.tagged("d") == notes.links(kind="READS") == []
    assert graph.edges(confidence="possible") == edges
    edited = notes.edit(note.id, tags="fast")
    assert (edited.text, edited.tags) == ("Retries twice ✓", ("fast",))
    notes.remove(link)
    assert notes.all() == [edited]
    for mistake in (lambda: notes.remove(link), lambda: notes.add("save"), lambda: notes.edit(note, "", [])):
        with pytest.raises(codegraph.InvalidArgument):
            mistake()
    assert notes.all() == [edited]


def test_notes_outlive_the_cache_and_stay_out_of_the_repository(repo, tmp_path):
    repo.write({"a.py": SOURCE}).index(cache=tmp_path / "cache").notes.add("save", "Kept")
    shutil.rmtree(tmp_path / "cache")
    assert [note.text for note in repo.index(exclude=["x"]).notes.of("save")] == ["Kept"]
    assert [path.name for path in repo.root.iterdir()] == ["a.py"]


def test_a_note_shows_what_became_of_its_code(repo, graph):
    note = graph.notes.add("save", "Returns one")

    def state_with(source):
        repo.write({"a.py": source})
        graph.refresh()
        (found,) = graph.notes.of("a.py::save")
        return found.stale, found.orphaned

    assert state_with("import os\n" + SOURCE) == (False, False)
    assert state_with("") == (False, True)
    assert state_with(SOURCE.replace("1", "2")) == (True, False)
    assert not graph.notes.edit(note, "Returns two").stale
    state_with(SOURCE.replace("save", "store"))
    assert graph.notes.edit(note, symbol="store").symbol == "a.py::store"


LONG = "def total(cart):\n    gross = sum(cart)\n    tax = gross / 5\n    return gross + tax\n"
CLASS = "class Cart:\n    def size(self):\n        return len(self)\n"


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        ({"a.py": SOURCE}, {"lib/b.py": SOURCE}, "lib/b.py::save"),
        ({"a.py": SOURCE}, {"a.py": SOURCE.replace("save", "store")}, "a.py::store"),
        ({"a.py": SOURCE}, {"b.py": SOURCE.replace("1", "2")}, "b.py::save stale"),
        ({"a.py": CLASS}, {"a.py": CLASS.replace("Cart", "Basket")}, "a.py::Basket.size"),
        ({"a.py": LONG}, {"b.py": LONG.replace("total", "due")}, "b.py::due"),
        ({"a.py": LONG}, {"a.py": LONG.replace("total", "due").replace("5", "4")}, "a.py::due stale"),
        ({"a.py": SOURCE}, {"b.py": SOURCE, "c.py": SOURCE}, "a.py::save orphaned"),
        ({"a.py": SOURCE, "b.py": SOURCE}, {"b.py": SOURCE}, "a.py::save orphaned"),
        ({"a.py": SOURCE}, {"a.py": "def load():\n    return 2\n"}, "a.py::save orphaned"),
        ({"a.py": CLASS}, {"a.py": "class B:\n    def size(self):\n        ..."}, "a.py::Cart.size orphaned"),
    ],
)
def test_a_note_follows_its_symbol_only_if_that_is_unambiguous(before, after, expected):
    graph = codegraph.index_sources(sources := dict(before))
    graph.notes.add("a.py:2", "Mine")
    sources.clear()
    sources.update(after)
    graph.refresh()
    (note,) = graph.notes.all()
    assert note.symbol + " stale" * note.stale + " orphaned" * note.orphaned == expected
    assert note.orphaned or graph.explain(note.symbol).notes == graph.notes.of(note.symbol) == [note]


@pytest.mark.parametrize(
    "contents",
    [b"", b"{broken", b"\xff\xfe", b'{"format": 2, "notes": []}', b'{"format": 1, "notes": [], "more": 1}'],
)
def test_a_file_that_is_not_understood_is_never_overwritten(repo, graph, tmp_path, contents):
    (file := tmp_path / "notes.json").write_bytes(contents)
    notes = repo.index(notes=file).notes
    for action in (notes.all, lambda: notes.add("save", "x"), lambda: graph.notes.export_to(file)):
        with pytest.raises(codegraph.NotesError, match=r"notes\.json"):
            action()
    assert file.read_bytes() == contents
    assert "notes.json" in notes.problems[0]


def test_tools_point_out_an_orphan_and_outlive_a_damaged_file(repo, graph):
    tools = Toolbox(graph, tools="all")
    graph.notes.add("audit", "Soon gone")
    repo.write({"a.py": "def save():\n    return 1\n"})
    assert "orphaned notes: 1" in tools.call("status").text
    graph.notes.path.write_text("{broken")
    for tool in ("get_symbol", "explain"):
        text = tools.call(tool, {"name": "save"}).text
        assert "def save()" in text and "Cannot read the notes" in text
    doctor = tools.call("doctor")
    assert doctor.failed and "Cannot read the notes" in doctor.text


def test_notes_travel_in_a_file(repo, graph, tmp_path):
    note = graph.notes.add("save", "Travels")
    assert graph.notes.export_to(tmp_path / "out.json") == 1
    moved = codegraph.index(shutil.copytree(repo.root, tmp_path / "copy"), cache=False).notes
    assert moved.all() == []
    assert (moved.import_from(tmp_path / "out.json"), moved.all()) == (1, [note])
    moved.edit(note, "Newer")
    assert (moved.import_from(tmp_path / "out.json"), moved.all()[0].text) == (0, "Newer")


def test_settings_may_name_a_file_only_inside_the_repository(repo):
    repo.write({"a.py": SOURCE, "codegraph.toml": "notes = 'docs/notes.json'"}).index().notes.add(
        "save", "Shared"
    )
    file = repo.root / "docs/notes.json"
    assert sorted(path.name for path in file.parent.iterdir()) == [".gitattributes", "notes.json"]
    file.write_bytes(b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b"\r\n"))
    assert repo.index().notes.all()[0].text == "Shared"
    with pytest.raises(codegraph.InvalidSettings):
        repo.write({"codegraph.toml": "notes = '../notes.json'"}).index().notes.add("save", "Astray")


def test_processes_with_different_homes_lose_no_note(repo, tmp_path):
    graph = repo.write({"a.py": SOURCE, "codegraph.toml": "notes = 'notes.json'"}).index(
        cache=tmp_path / "cache"
    )
    script = """if True:
        import sys, codegraph
        notes = codegraph.index(sys.argv[1], cache=sys.argv[2]).notes
        print(flush=True), input()
        for n in range(15):
            notes.add("save", str(n))
    """
    command = [sys.executable, "-c", script, repo.root, tmp_path / "cache"]
    homes = [os.environ | {"CODEGRAPH_HOME": str(tmp_path / name)} for name in "ab"]
    writers = [subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=e) for e in homes]
    for writer in writers:
        writer.stdout.readline()
    for writer in writers:
        writer.stdin.write(b"\n")
        writer.stdin.flush()
    for writer in writers:
        writer.communicate()
    assert len(graph.notes.of("save")) == 30
