"""An index starts from another checkout's or from a pack, and the cache looks after itself."""

import os
import shutil
import sqlite3
import time
import zipfile
from contextlib import closing

import pytest

import codegraph
from codegraph_python.language import Python

PROJECT = {
    "lib.py": "def f(): ...",
    "main.py": "import lib\nlib.f()",
    **{f"other{number}.py": f"x = {number}" for number in range(4)},
}
EDITED = PROJECT | {"lib.py": "def g(): ...\nf = g"}


def build(root, cache, **options):
    """The graph, and the number of files that were resolved for it."""
    totals = {"resolve": 0}
    graph = codegraph.index(root, cache=cache, progress=lambda s, _, n: totals.update({s: n}), **options)
    return graph, totals["resolve"]


@pytest.fixture(scope="module")
def cold(contents):
    return contents(codegraph.index_sources(EDITED))


def test_a_new_checkout_starts_from_the_nearest_index(write, tmp_path, contents, cold):
    cache = tmp_path / "cache"
    first, _ = build(write(PROJECT | {"private.py": "def key(): ..."}), cache)
    build(write({"unrelated.py": ""}, tmp_path / "far"), cache)
    second, resolved = build(write(EDITED, tmp_path / "second"), cache)
    assert (resolved, contents(second), second.generation) == (2, cold, 1)
    assert build(write(EDITED, tmp_path / "third"), cache)[1] == 0
    assert first.symbol("key") and not first.refresh()


def test_a_damaged_neighbour_is_no_start(write, tmp_path, contents, cold):
    cache = tmp_path / "cache"
    build(write(PROJECT), cache)[0].close()
    (path,) = cache.glob("*/*.index")
    data = path.read_bytes()
    path.write_bytes(data[:4096] + b"\xff" * 4096 + data[8192:])
    assert contents(build(write(EDITED, tmp_path / "second"), cache)[0]) == cold


@pytest.fixture
def pack(write, tmp_path):
    graph = codegraph.index(write(PROJECT | {"gone.py": "import hush\ndef hushed(): ..."}), cache=False)
    write({"gone.py": None})
    graph.refresh()
    graph.pack(tmp_path / "index.pack")
    return tmp_path / "index.pack"


@pytest.mark.parametrize("cache", ["folder", False])
def test_a_pack_gives_the_graph_of_a_cold_build(write, tmp_path, pack, contents, cold, cache):
    graph, resolved = build(write(EDITED, tmp_path / "second"), cache and tmp_path / cache, pack=pack)
    assert (resolved, contents(graph)) == (2, cold)


def test_a_pack_holds_nothing_of_the_machine_or_of_deleted_files(pack, tmp_path):
    with zipfile.ZipFile(pack) as archive:
        data = b"".join(map(archive.read, archive.namelist()))
    assert b"main.py" in data
    assert tmp_path.name.encode() not in data and b"hush" not in data


def test_a_pack_that_does_not_fit_is_refused(write, tmp_path, pack):
    class Other(Python):
        version = "other"

    def refused(message, path, root=tmp_path / "repo", **options):
        with pytest.raises(codegraph.PackError, match=message):
            codegraph.index(root, cache=False, pack=path, **options)

    refused("cannot be read", tmp_path / "absent")
    refused("not a codegraph pack", tmp_path / "repo/lib.py")
    refused("same versions", pack, plugins=[Other()])
    refused("another repository", pack, write({"a.py": "", "b.py": ""}, tmp_path / "far"))
    data, bad = pack.read_bytes(), tmp_path / "bad.pack"
    for damaged in (data[:-100], data[:999] + bytes(9) + data[1008:]):
        bad.write_bytes(damaged)
        refused("is damaged", bad)

    shutil.unpack_archive(pack, tmp_path / "open", "zip")
    with closing(sqlite3.connect(tmp_path / "open/index.sqlite")) as connection:
        connection.execute("CREATE TRIGGER t AFTER INSERT ON files BEGIN DELETE FROM edges; END")
    refused("not those of an index", shutil.make_archive(tmp_path / "altered", "zip", tmp_path / "open"))


def test_a_pack_replaces_only_a_pack(pack, tmp_path):
    graph = codegraph.index_sources({})
    graph.pack(pack)
    with pytest.raises(codegraph.PackError, match="left alone"):
        graph.pack(tmp_path / "repo/lib.py")
    assert (tmp_path / "repo/lib.py").read_text() == PROJECT["lib.py"]


def test_indexes_of_deleted_checkouts_and_unused_options_go(write, tmp_path):
    cache, root = write({"notes.json": "", "mine-0123456789abcdef/data": ""}, tmp_path / "cache"), write({})
    codegraph.index(root, cache=cache, exclude="once").close()
    (unused,) = cache.glob("*/*.index")
    codegraph.index(write({}, tmp_path / "deleted"), cache=cache).close()
    codegraph.index(root, cache=cache).close()
    assert len(list(cache.glob("*/*.index"))) == 3

    (tmp_path / "deleted").rmdir()
    for path in (unused, cache / "mine-0123456789abcdef"):
        os.utime(path, (time.time() - 40 * 24 * 3600,) * 2)
    codegraph.index(root, cache=cache).close()
    assert sorted(path.name[:4] for path in cache.iterdir()) == ["mine", "note", "repo"]
    assert not unused.exists()


def test_two_sets_of_plugins_take_turns_without_rebuilding(write, tmp_path):
    root, framework = write(PROJECT), codegraph.plugin.Framework("mine", "python")
    resolved = [build(root, tmp_path / "cache", plugins=plugins)[1] for plugins in [[], [framework]] * 2]
    assert resolved == [6, 6, 0, 0]


def test_a_closed_graph_holds_nothing_open(write, tmp_path):
    psutil = pytest.importorskip("psutil")
    before = set(psutil.Process().children())
    with codegraph.index(write(PROJECT), cache=tmp_path / "cache") as graph:
        assert graph.callers("f")
    assert not [file for file in psutil.Process().open_files() if str(tmp_path) in file.path]
    assert set(psutil.Process().children()) <= before
    graph.close()
    for use in (graph.refresh, graph.stats):
        with pytest.raises(codegraph.StoreError, match="closed"):
            use()
