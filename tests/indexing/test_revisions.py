import pytest

import codegraph
from codegraph.indexing import index_of_sources, open_index

PROJECT = {"lib.py": "def f(): ...", "main.py": "from lib import f\nf()", "other.py": ""}


def rows(index):
    with index.database.reading() as connection:
        tables = ("files", "symbols", "edges", "unresolved", "diagnostics")
        return [sorted(connection.execute(f"SELECT * FROM {table}"), key=repr) for table in tables]


def test_a_revision_equals_its_checkout_and_only_differences_are_extracted(write, git, commit, watched):
    top = write({"outside.py": "", **{f"sub/{path}": text for path, text in PROJECT.items()}})
    (top / "sub/alias.py").symlink_to("other.py")
    expected = rows(open_index(commit(top) / "sub", cache=False))
    write({"sub/lib.py": "def g(): ...", "sub/main.py": None, "sub/new.py": ""})
    index = open_index(top / "sub", plugins=[watched])
    present, status = rows(index), git(top, "status", "--porcelain")
    watched.extracted()

    before = index.at_revision("HEAD")
    assert rows(before) == expected
    assert watched.extracted() == ["lib.py", "main.py"]
    assert before.text("lib.py") == "def f(): ..."
    assert before.commit == index.commit == git(top, "rev-parse", "HEAD").strip()
    assert (rows(index), git(top, "status", "--porcelain")) == (present, status)


def test_a_submodule_is_taken_at_its_recorded_commit(write, git, commit, tmp_path):
    library = commit(write({"lib.py": "def f(): ..."}, tmp_path / "library"))
    root = commit(write({"main.py": ""}))
    git(root, "submodule", "add", "-q", library, "lib.js")
    commit(root)
    write({"lib.js/lib.py": "def g(): ..."})
    index = open_index(root)
    assert index.text("lib.js/lib.py") == "def g(): ..."
    assert index.at_revision("HEAD").text("lib.js/lib.py") == "def f(): ..."


def test_a_sparse_partial_clone_is_reviewed_by_what_it_has(write, git, commit, tmp_path):
    files = {
        "app/a.py": "def f(): ...",
        "app/data.json": "1",
        "far/b.py": "def g(): ...",
        "far/run": "#!/bin/sh",
    }
    origin, clone = commit(write(files)), tmp_path / "clone"
    commit(write({"app/data.json": "2"}))
    git(origin, "config", "uploadpack.allowFilter", "true")
    git(tmp_path, "clone", "-q", "--filter=blob:none", "--sparse", origin.as_uri(), clone)
    git(clone, "sparse-checkout", "set", "app")
    graph = codegraph.index(clone)
    assert graph.review().files == graph.review("HEAD~").files == ()
    write({"app/a.py": ""}, clone)
    assert [symbol.id for symbol in graph.review("HEAD~").removed] == ["app/a.py::f"]


def test_a_checkout_with_other_line_ends_equals_its_commit(write, commit):
    root = commit(write(PROJECT))
    write({"main.py": PROJECT["main.py"].replace("\n", "\r\n")})
    assert codegraph.index(root).review().files == ()


def test_what_has_no_such_revision_says_so(write, commit):
    root = write(PROJECT)
    assert open_index(root).commit is None
    with pytest.raises(codegraph.GitError, match="not in a git repository"):
        open_index(root).at_revision("HEAD")
    with pytest.raises(codegraph.GitError, match="in memory"):
        index_of_sources(PROJECT).at_revision("HEAD")
    index = open_index(commit(root))
    for ref in ("nowhere", "--all"):
        with pytest.raises(codegraph.GitError, match=ref):
            index.at_revision(ref)


def test_entry_points_come_from_manifests():
    manifest = '[project]\nname = "p"\n[project.scripts]\np = "lib:f"'
    assert ("lib.py", "f") in index_of_sources({**PROJECT, "pyproject.toml": manifest}).entry_points()


def test_a_specifier_leads_to_its_files():
    go = {"go.mod": "module example.com/m", "p/a.go": "package p", "p/b.go": "package p"}
    index = index_of_sources(PROJECT | go)
    assert index.locate("example.com/m/p") == ["p/a.go", "p/b.go"]
    assert index.locate("lib") == ["lib.py"]
    assert index.locate("os") == index.locate("nowhere") == []
