"""Readers and writers at once, and a store that is killed, damaged or cannot be written."""

import gc
import shutil
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

import codegraph
from codegraph.indexing import index_folder
from codegraph.store import bulk


def version(number):
    """Ten files, each with one call, that all change from one version to the next."""
    users = {f"user{each}.py": f"import lib\nlib.f{number}()" for each in range(10)}
    return {"lib.py": f"def f{number}(): ...", **users}


def targets(graph):
    return [edge.target for edge in graph.edges(kind="calls")]


def stored(root):
    (path,) = index_folder(root).glob("*.index")
    return path


@pytest.mark.parametrize("cache", [True, False])
def test_threads_never_see_half_a_refresh(write, cache):
    graph = codegraph.index(write(version(0)), cache=cache)
    done = threading.Event()

    def read():
        seen = set()
        while not done.wait(0.001):
            found = targets(graph)
            seen.add((len(found), len(set(found))))
        return seen

    with ThreadPoolExecutor() as threads:
        readers = [threads.submit(read) for _ in range(2)]
        try:
            for number in range(1, 6):
                write(version(number))
                assert sum(map(bool, threads.map(graph.refresh, [None, None]))) == 1
        finally:
            done.set()
    assert [reader.result() for reader in readers] == [{(10, 1)}] * 2


def test_a_process_that_writes_blocks_no_reader_and_may_be_killed(write, script):
    root = write(version(0))
    graph = codegraph.index(root)
    write(version(1))
    code = """
        def pause(stage, done, total):
            if (stage, done) == ("resolve", 5):
                print("writing", flush=True)
                input()

        codegraph.index(sys.argv[1], progress=pause)
    """
    writer = script(code, root)
    assert writer.stdout.readline() == "writing\n"
    assert targets(graph) == ["lib.py::f0"] * 10
    writer.kill()
    writer.wait()
    assert targets(graph) == ["lib.py::f0"] * 10
    assert targets(codegraph.index(root)) == ["lib.py::f1"] * 10


@pytest.mark.posix
def test_a_cold_build_that_is_killed_leaves_nothing_behind(write, script):
    root = write(version(0))
    code = """
        from os import getpid, kill
        codegraph.index(sys.argv[1], progress=lambda stage, *_: stage == "resolve" and kill(getpid(), 9))
    """
    assert script(code, root).wait() == -9
    assert targets(codegraph.index(root)) == ["lib.py::f0"] * 10


def test_cold_builds_at_once_all_answer_rightly(write, script):
    code = """
        print("ready", flush=True)
        input()
        graph = codegraph.index(sys.argv[1])
        print(len(graph.callers("f0")), graph.generation)
    """
    root = write(version(0))
    builders = [script(code, root) for _ in range(2)]
    assert [builder.stdout.readline() for builder in builders] == ["ready\n"] * 2
    for builder in builders:
        print(file=builder.stdin, flush=True)
    assert len(codegraph.index(root).callers("f0")) == 10
    assert [builder.output() for builder in builders] == ["10 1"] * 2


DAMAGE = {
    "garbage": lambda data: b"garbage" * 1000,
    "empty": lambda data: b"",
    "truncated": lambda data: data[: len(data) // 2],
    "all but the first page": lambda data: data[:4096] + b"\xff" * (len(data) - 4096),
    "the graph's first table": lambda data: data[:4096] + b"\xff" * 4096 + data[8192:],
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_index_is_rebuilt(write, damage, contents):
    root = write(version(0))
    expected = contents(codegraph.index(root))
    gc.collect()
    path = stored(root)
    assert not path.with_name(f"{path.name}-wal").exists()
    path.write_bytes(DAMAGE[damage](path.read_bytes()))
    assert contents(codegraph.index(root)) == expected


@pytest.mark.posix
def test_a_cache_that_is_deleted_under_a_live_graph(write):
    root = write(version(0))
    graph = codegraph.index(root)
    shutil.rmtree(index_folder(root))
    assert targets(graph) == ["lib.py::f0"] * 10
    write(version(1))
    graph.refresh(["lib.py"])
    assert targets(graph) == ["lib.py::f1"] * 10


@pytest.mark.posix
def test_a_full_disk_is_a_clear_error_that_loses_nothing(write, script):
    root = write(version(0))
    codegraph.index(root)
    code = """
        import resource

        graph = codegraph.index(sys.argv[1])
        open(sys.argv[1] + "/lib.py", "w").write("def other(): ...")
        resource.setrlimit(resource.RLIMIT_FSIZE, (40_000, resource.RLIM_INFINITY))
        try:
            graph.refresh()
        except codegraph.StoreError as error:
            print("disk has room" in str(error), len(graph.callers("f0")))
        resource.setrlimit(resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
        print(graph.refresh().modified)
    """
    assert script(code, root).output() == "True 10\n('lib.py',)"


def test_a_cache_that_cannot_be_written_says_how_to_go_on(write):
    root = write(version(0))
    with pytest.raises(codegraph.StoreError, match=r"CODEGRAPH_HOME.*cache=False"):
        codegraph.index(root, cache=root / "lib.py" / "cache")


@pytest.mark.posix
def test_nothing_is_written_in_the_repository_and_the_index_is_private(write, commit):
    root = commit(write(version(0)))
    before = {path: path.stat().st_mtime_ns for path in root.rglob("*")}
    codegraph.index(root).refresh()
    assert {path: path.stat().st_mtime_ns for path in root.rglob("*")} == before
    assert index_folder(root).stat().st_mode & 0o077 == 0


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("count", [0, 1, 2, 47, 48, 49, 115])
def test_rows_that_are_inserted_in_batches_arrive_whole_and_in_order(count):
    rows = [(number, f"name {number}") for number in range(count)]
    with closing(sqlite3.connect(":memory:")) as connection:
        connection.execute("CREATE TABLE t (shared, number, name)")
        bulk.insert(connection, "t", "?, ?", rows, "all")
        assert connection.execute("SELECT * FROM t").fetchall() == [("all", *row) for row in rows]
