"""Notes belong to the repository. The files in `released/` were written by version 0.1: never remake them."""

import hashlib
import json
import os
import shutil
from pathlib import Path

import pytest

import codegraph

RELEASED = Path(__file__).with_name("released")
FILES = {
    "app/a.py": "def save():\n    return 1\n\ndef audit(): ...\n",
    "main.py": "import json\nfrom app.a import save\n\ndef main():\n    return json.dumps(save())\n",
}
UNRELATED = {"app/a.py": "def save():\n    return 'other'\n"}


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("CODEGRAPH_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


def seen(root):
    return [(note.symbol, note.text) for note in codegraph.index(root, cache=False).notes.all()]


def test_notes_show_wherever_the_repository_is(repo, tmp_path):
    repo.write(FILES).index().notes.add("main", "Before git")
    repo.commit().git("worktree", "add", "-q", tmp_path / "worktree")
    inner = codegraph.index(tmp_path / "worktree/app", cache=False).notes
    assert inner.all() == []
    assert inner.add("save", "From below").symbol == "a.py::save"
    both = [("app/a.py::save", "From below"), ("main.py::main", "Before git")]
    repo.git("clone", "-q", ".", tmp_path / "clone")
    assert seen(repo.root.rename(tmp_path / "moved")) == seen(tmp_path / "clone") == both
    assert seen(repo.write(UNRELATED).commit().root) == []


def test_a_folder_without_git_keeps_its_notes_when_moved_or_restored(repo, tmp_path):
    repo.write(FILES).index().notes.add("save", "Kept")
    shutil.copytree(repo.root.rename(tmp_path / "moved"), repo.root)
    assert seen(tmp_path / "moved/app") == [("a.py::save", "Kept")]
    assert seen(repo.root) == [("app/a.py::save", "Kept")]
    shutil.rmtree(repo.root)
    assert seen(repo.write(UNRELATED).root) == []


def test_a_workspace_shares_the_notes_of_its_members(repo, tmp_path):
    repo.write({"one/a.py": "def save(): ...", "two/b.py": "def load(): ..."})
    notes = codegraph.index({"x": repo.root / "one", "y": repo.root / "two"}, cache=False).notes
    notes.add("load", "Mine")
    notes.link("save", "load", "FEEDS", "Across")
    assert [note.symbol for note in notes.all()] == ["x/a.py::save", "y/b.py::load"]
    assert seen(repo.root / "two") == [("b.py::load", "Mine")]


def test_notes_of_two_branches_merge_and_private_ones_stay_private(repo):
    graph = repo.write(FILES).commit().index()
    private = graph.notes.add("save", "Private")
    repo.write({"codegraph.toml": "notes = 'docs/notes.json'"}).commit().git("branch", "base")
    graph.refresh()
    repo.git("config", "merge.conflictStyle", "diff3")
    for branch in ("left", "right"):
        repo.git("checkout", "-qb", branch, "base")
        graph.notes.add("save", branch)
        repo.commit()
    repo.git("merge", "-q", "left", "-m", "Merge")
    assert seen(repo.root / "app") == [("a.py::save", text) for text in ("Private", "left", "right")]
    graph.notes.edit(private, "Still private")
    graph.notes.add("audit", "Later")
    text = graph.notes.path.read_text(encoding="utf-8")
    assert len(json.loads(text)) == 4
    assert "rivate" not in text

    graph.notes.path.write_text("<<<<<<< HEAD\n" + text, encoding="utf-8")
    assert [note.text for note in graph.explain("save").notes] == ["Still private"]


def leave_released_notes(home, root):
    """Where version 0.1 kept the notes of `root`."""
    file = home / "notes" / f"{root.name}-{hashlib.sha256(os.fsencode(root)).hexdigest()[:16]}.json"
    file.parent.mkdir(parents=True)
    return Path(shutil.copy(RELEASED / "notes.json", file))


def test_released_notes_are_found_whole_and_then_move_with_the_repository(repo, home, tmp_path):
    file = leave_released_notes(home, repo.write(FILES).commit().root)
    stored = json.loads(file.read_bytes())["notes"]
    notes = repo.index().notes.all()
    assert [(n.id, n.symbol, n.text, list(n.tags), n.kind, n.target, n.author) for n in notes] == [
        (
            n["id"],
            n["symbol"],
            n.get("text", ""),
            n.get("tags", []),
            n.get("kind", ""),
            n.get("target"),
            n.get("author", ""),
        )
        for n in stored
    ]
    assert not any(note.stale or note.orphaned for note in notes)
    assert file.read_bytes() == (RELEASED / "notes.json").read_bytes()

    moved = repo.root.rename(tmp_path / "moved")
    assert seen(repo.write(UNRELATED).commit().root) == []
    (moved / "app/a.py").write_text(FILES["app/a.py"].replace("save", "store"))
    later = codegraph.index(moved / "app", cache=False).notes
    assert [note.symbol for note in later.all()] == ["a.py", "a.py::store", "a.py::store"]
    later.remove(later.all()[0])
    assert len(seen(moved)) == 3


def test_released_notes_of_a_subfolder_show_from_the_top(repo, home):
    repo.write({f"sub/{path}": "" for path in FILES}).commit()
    leave_released_notes(home, repo.root / "sub")
    assert ("sub/app/a.py", "The whole file") in seen(repo.root)


def test_released_notes_are_known_by_their_code_after_a_move(repo, home, tmp_path):
    leave_released_notes(home, tmp_path / "old-place")
    assert seen(repo.write(UNRELATED).root) == []
    assert len(seen(repo.write(FILES).root)) == 4


def test_a_released_export_opens_whole():
    graph, stored = (
        codegraph.load(RELEASED / "export.json"),
        json.loads((RELEASED / "export.json").read_bytes()),
    )
    assert {symbol.id for symbol in graph.symbols()} == {row["id"] for row in stored["symbols"]}
    assert [(hit.symbol.id, hit.line) for hit in graph.callers("save")] == [("main.py::main", 5)]
    assert [hit.symbol.id for hit in graph.callers("json.dumps")] == ["main.py::main"]
