import os
import time

import pytest

import codegraph
from codegraph.indexing import Changes
from codegraph.indexing.files import folder

PROJECT = {
    "lib.py": "def f():\n    return 1\n\ndef g(): ...\n",
    "main.py": "from lib import f\ndef main():\n    f()\n",
    "other.py": "def other(): ...\n",
}


def test_nothing_changed(write, watched):
    root = write(PROJECT)
    graph = codegraph.index(root, plugins=[watched])
    assert watched.extracted() == sorted(PROJECT)
    write(PROJECT)
    assert not graph.refresh()
    assert codegraph.index(root, plugins=[watched]).generation == graph.generation == 1
    assert watched.extracted() == []


def test_each_kind_of_change_is_named_and_only_those_files_are_extracted(write, watched, files):
    root = write({**PROJECT, "old.py": "x = 1"})
    graph = codegraph.index(root, plugins=[watched])
    watched.extracted()
    write({"new.py": "y = 1", "main.py": "", "other.py": None})
    (root / "old.py").rename(root / "moved.py")
    assert graph.refresh() == Changes(
        added=("new.py",),
        modified=("main.py",),
        deleted=("other.py",),
        renamed=(("old.py", "moved.py"),),
        resolved=("main.py", "moved.py", "new.py"),
    )
    assert watched.extracted() == ["main.py", "moved.py", "new.py"]
    assert files(graph) == ["lib.py", "main.py", "moved.py", "new.py"]
    assert graph.generation == 2


def test_only_readers_of_what_changed_are_resolved(write):
    graph = codegraph.index(write(PROJECT))
    write({"lib.py": "\n\ndef f():\n    return 1\n\ndef g(x): ...\n"})
    assert graph.refresh().resolved == ("lib.py",)
    write({"lib.py": "def g(x): ...\n"})
    assert graph.refresh().resolved == ("lib.py", "main.py")


def test_a_new_file_leaves_its_neighbours_alone(write):
    graph = codegraph.index(write({"pkg/lib.py": "def f(): ...", "main.py": "from pkg.lib import f"}))
    write({"pkg/new.py": ""})
    assert graph.refresh().resolved == ("pkg/new.py",)


def test_classes_learn_of_the_first_protocol_and_ignore_unrelated_ones(write):
    def protocol(name, method):
        return f"from typing import Protocol\nclass {name}(Protocol):\n    def {method}(self): ...\n"

    def implemented():
        return [edge.target for edge in graph.edges(kind="implements")]

    graph = codegraph.index(write({"door.py": "class Door:\n    def close(self): ...\n", "a.py": ""}))
    write({"a.py": protocol("Opens", "open")})
    graph.refresh()
    write({"b.py": protocol("Locks", "lock")})
    assert graph.refresh().resolved == ("b.py",)
    for _ in range(2):
        write({"a.py": protocol("Closes", "close"), "b.py": ""})
        graph.refresh()
        assert implemented() == ["a.py::Closes"]
        write({"a.py": ""})
        graph.refresh()
        assert implemented() == []


def test_a_worker_takes_nothing_from_another_graph_or_from_a_refresh_that_failed(write, tmp_path, calls):
    def fail_once_resolved(stage, done, total):
        if stage == "resolve" and done:
            raise KeyboardInterrupt

    main = {"main.py": PROJECT["main.py"]}
    whole = codegraph.index(write(PROJECT))
    lacking = codegraph.index(write(main, tmp_path / "lacking"))
    write({"lib.py": PROJECT["lib.py"]}, lacking.root)
    with pytest.raises(KeyboardInterrupt):
        lacking.refresh(progress=fail_once_resolved)
    write({"lib.py": None}, lacking.root)
    for lines in ("\n", "\n\n"):
        for graph in (lacking, whole):
            write({"main.py": PROJECT["main.py"] + lines}, graph.root)
            assert graph.refresh(["main.py"]).resolved == ("main.py",)
        assert (calls(lacking), calls(whole)) == (set(), {("main.py::main", "lib.py::f")})


@pytest.mark.parametrize("count", [1, 40])
def test_readers_are_found_however_many_files_change(count, write, calls):
    numbers = range(count)
    users = {f"use{n}.py": f"from lib{n} import f\ndef use(): f()" for n in numbers}
    graph = codegraph.index(write({**users, **{f"lib{n}.py": "" for n in numbers}, "other.py": "x = 1"}))
    write({f"lib{n}.py": "def f(): ..." for n in numbers})
    assert "other.py" not in graph.refresh().resolved
    assert calls(graph) == {(f"use{n}.py::use", f"lib{n}.py::f") for n in numbers}


def test_a_failed_lookup_is_repeated_when_its_module_appears(write, calls):
    graph = codegraph.index(write({**PROJECT, "lib.py": ""}))
    write({"lib.py": None})
    graph.refresh()
    assert calls(graph) == set()
    write({"lib/__init__.py": "def f(): ..."})
    assert "other.py" not in graph.refresh().resolved
    assert calls(graph) == {("main.py::main", "lib/__init__.py::f")}


@pytest.mark.parametrize(
    ("manifest", "text", "source"),
    [
        ("package.json", '{"version": "1.N.0", "dependencies": {"left": "^1.N.0"}}', "a.js"),
        ("go.mod", "module m\nrequire example.com/left v1.N.0", "a.go"),
        ("Cargo.toml", '[package]\nname = "m"\n[dependencies]\nleft = "1.N"', "src/lib.rs"),
        ("composer.json", '{"require": {"left/pad": "^1.N"}}', "a.php"),
        ("pyproject.toml", '[project]\nname = "m"\ndependencies = ["left>=1.N"]', "a.py"),
    ],
)
def test_upgrading_a_dependency_resolves_nothing(write, manifest, text, source):
    graph = codegraph.index(write({manifest: text.replace("N", "1"), source: ""}))
    write({manifest: text.replace("N", "2")})
    assert graph.refresh([manifest]) == Changes(modified=(manifest,))


def test_a_manifest_or_setting_resolves_its_language_again(write, calls, files):
    project = {
        "go.mod": "module example.com/old",
        "a.go": 'package a\nimport "example.com/new/b"\nfunc A() { b.B() }',
        "b/b.go": "package b\nfunc B() {}",
        "tool.py": "",
    }
    graph = codegraph.index(write(project))
    assert calls(graph) == set()
    write({"go.mod": "module example.com/new"})
    assert graph.refresh(["go.mod"]) == Changes(modified=("go.mod",), resolved=("a.go", "b/b.go"))
    assert calls(graph) == {("a.go::A", "b/b.go::B")}
    write({"codegraph.toml": "exclude = ['b/']"})
    graph.refresh(["codegraph.toml"])
    assert files(graph) == ["a.go", "tool.py"]


def test_told_paths(write, files):
    root = write({**PROJECT, ".gitignore": "ignored.py"})
    graph = codegraph.index(root)
    write({"lib.py": "", "other.py": ""})
    assert graph.refresh([root / "lib.py"]).modified == ("lib.py",)
    assert graph.refresh("./other.py").modified == ("other.py",)
    write({"new.py": "x = 1", "ignored.py": "", "main.py": None})
    graph.refresh(["new.py", "ignored.py", "main.py"])
    assert files(graph) == ["lib.py", "new.py", "other.py"]
    for outside in ("../a.py", root.parent / "a.py"):
        with pytest.raises(codegraph.InvalidArgument, match="outside the root"):
            graph.refresh([outside])


def test_a_new_process_goes_on_from_the_stored_index(write, script, calls):
    root = write(PROJECT)
    graph = codegraph.index(root)
    write({"lib.py": "def g(): ..."})
    code = "codegraph.index(sys.argv[1], progress=lambda stage, done, total: done or print(stage, total))"
    assert script(code, root).output().splitlines() == ["extract 1", "resolve 2"]
    assert (calls(graph), graph.generation) == (set(), 2)


def test_a_warm_start_loads_nothing_heavy(write, script):
    root = write(PROJECT)
    time.sleep(0.15)
    codegraph.index(root)
    loaded = script("codegraph.index(sys.argv[1]); print(*sys.modules)", root).output().split()
    heavy = {"tree_sitter", "tqdm", "cloudpickle", "filelock", "pathspec", "codegraph.resolve.resolver"}
    assert "codegraph.indexing" in loaded
    assert not heavy.intersection(loaded)


@pytest.mark.posix
def test_an_edit_that_restores_size_and_time_is_seen(write):
    root = write({"a.py": "def aaa(): ..."})
    os.utime(root / "a.py", (1, 1))
    time.sleep(0.15)
    graph = codegraph.index(root)
    write({"a.py": "def bbb(): ..."})
    os.utime(root / "a.py", (1, 1))
    time.sleep(0.15)
    assert graph.refresh().modified == ("a.py",)


def test_an_edit_within_one_tick_of_a_coarse_clock_is_seen(write, monkeypatch):
    root = write({"a.py": "def aaa(): ..."})
    second, real = int(time.time()) * 10**9, os.stat

    def coarse(path, **options):
        return os.stat_result(real(path, **options), {"st_mtime_ns": second, "st_ctime_ns": second})

    monkeypatch.setattr(os, "stat", coarse)
    monkeypatch.setattr(folder.time, "time_ns", lambda: second + 10**9)
    graph = codegraph.index(root)
    write({"a.py": "def bbb(): ..."})
    monkeypatch.setattr(folder.time, "time_ns", lambda: second + 10**11)
    assert graph.refresh().modified == ("a.py",)


def test_source_is_never_cut_at_old_lines(write):
    graph = codegraph.index(write(PROJECT))
    write({"lib.py": "import os\n\n\ndef f():\n    return 2\n"})
    assert graph.source("lib.f").strip() == "def f():\n    return 2"


def test_another_version_of_a_plugin_rebuilds_and_old_versions_do_not_pile_up(
    write, watched, tmp_path, monkeypatch
):
    monkeypatch.setattr("codegraph.limits.MAX_INDEX_VERSIONS", 1)
    root, cache = write(PROJECT), tmp_path / "cache"
    codegraph.index(root, plugins=[watched], cache=cache).close()
    watched.extracted()
    watched.version = "2"
    codegraph.index(root, plugins=[watched], cache=cache)
    assert watched.extracted() == sorted(PROJECT)
    assert len(list(cache.glob("*/*.index"))) == 1


def test_another_grammar_or_schema_rebuilds(write, watched, monkeypatch):
    from codegraph.indexing.plugins import fingerprint

    root = write({"a.py": ""})
    graph = codegraph.index(root, plugins=[watched])
    write({"a.py": "x = 1"})
    graph.refresh()
    files = fingerprint._files
    monkeypatch.setattr(fingerprint, "_files", lambda source: source.name == "store" or files(source))
    assert codegraph.index(root, plugins=[watched]).generation == 1
    watched.extracted()
    monkeypatch.setattr(fingerprint, "_version", lambda distribution: "99")
    codegraph.index(root, plugins=[watched])
    assert watched.extracted() == ["a.py"]


def test_a_switch_back_and_a_second_worktree_parse_only_what_differs(write, watched, tmp_path, contents):
    cache = tmp_path / "cache"
    graph = codegraph.index(write(PROJECT), plugins=[watched], cache=cache)
    before = contents(graph)
    write({"lib.py": "", "main.py": None})
    graph.refresh()
    watched.extracted()
    write(PROJECT)
    graph.refresh()
    assert (watched.extracted(), contents(graph)) == ([], before)
    second = write({**PROJECT, "other.py": ""}, tmp_path / "second")
    codegraph.index(second, plugins=[watched], cache=cache)
    assert watched.extracted() == ["other.py"]


def test_old_facts_do_not_pile_up(write, watched, monkeypatch):
    monkeypatch.setattr("codegraph.store.ledger.MIN_RETIRED_FACTS", 0)
    monkeypatch.setattr(type(watched), "stubs", lambda self: {})
    sources = {"a.py": "x = 0"}
    graph = codegraph.index_sources(sources, plugins=[watched])
    for value, extracted in [(1, 2), (2, 1), (1, 0), (0, 1)]:
        sources["a.py"] = f"x = {value}"
        graph.refresh()
        assert len(watched.extracted()) == extracted
