"""Whatever a file or a plugin does costs that file alone, in whatever program hosts the index."""

import importlib.util
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor, wait
from functools import partial

import pytest

import codegraph
from codegraph import limits
from codegraph.errors import WorkerError
from codegraph.indexing.workers.child import Budget
from codegraph.indexing.workers.client import Job
from codegraph.indexing.workers.lane import Lane
from codegraph.indexing.workers.remote import map_on
from codegraph.plugin import Framework
from codegraph.plugin.findings import Effect
from codegraph_python.language import Python

GOOD = {"a.py": "def f(): ...", "z.py": "from a import f\ndef g(): f()"}
CALLS = {("z.py::g", "a.py::f")}
LINUX = pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits memory")


@pytest.mark.parametrize(
    ("order", "reason", "tries"),
    [
        ("crash", "crashed or ran out of memory", 2),
        ("spin", "took longer than the limit", 1),
        pytest.param("hoard", "ran out of memory", 2, marks=LINUX),
        ("raise", "the python plugin failed: KeyError: 'no such node'", 1),
    ],
)
def test_a_bad_file_costs_itself_once(order, reason, tries, write, watched, monkeypatch, calls, problems):
    root = write(GOOD)
    graph = codegraph.index(root, plugins=[watched])
    watched.extracted()
    monkeypatch.setattr(limits, "MAX_FILE_SECONDS", 0.5)
    write({"bad.py": f"# {order}", "z.py": GOOD["z.py"] + "\n"})
    graph.refresh()
    assert calls(graph) == CALLS
    assert reason in problems(graph)["bad.py"]
    assert watched.extracted() == ["bad.py"] * tries + ["z.py"]

    os.utime(root / "bad.py")
    assert not codegraph.index(root, plugins=[watched]).refresh(["bad.py"])
    assert watched.extracted() == []
    write({"bad.py": "# mended"})
    assert graph.refresh().modified == ("bad.py",)
    assert not graph.diagnostics


@LINUX
def test_files_that_break_the_real_parsers(monkeypatch, calls, problems):
    monkeypatch.setattr(limits, "MAX_EXTRACTION_BYTES", 2**29)
    indented = "".join(f"{' ' * depth}if x:\n" for depth in range(520)) + " " * 520 + "'text'\n"
    greedy = "class A { int x = " + "a<" * 20_000
    graph = codegraph.index_sources({**GOOD, "indented.py": indented, "Greedy.java": greedy})
    assert calls(graph) == CALLS
    assert problems(graph).keys() == {"indented.py", "Greedy.java"}


def test_a_plugin_that_fails_in_resolution_costs_that_file(calls, problems):
    class Lost(Python):
        def locate(self, specifier, folder, layout):
            if specifier == "raises":
                raise KeyError("lost")
            if specifier == "exits":
                os._exit(3)
            return super().locate(specifier, folder, layout)

    graph = codegraph.index_sources(
        {**GOOD, "b.py": "import raises", "c.py": "import exits"}, plugins=[Lost()]
    )
    assert calls(graph) == CALLS
    assert "KeyError: 'lost'" in problems(graph)["b.py"]
    assert "exit code 3" in problems(graph)["c.py"]


@pytest.mark.parametrize(
    "bad", [Effect("env", "no template"), Effect(None, ()), Effect("env", (object(),)), 3]
)
def test_a_bad_finding_costs_itself_and_names_its_framework(bad, calls, problems):
    rules = {"kit.bad": lambda use: [bad], "kit.good": lambda use: [Effect("env", ("HOME",))]}
    sources = GOOD | {"b.py": "import kit\nkit.bad()\nkit.good()"}
    graph = codegraph.index_sources(sources, plugins=[Framework("kit", "python", ("kit",), rules)])
    assert (calls(graph), len(graph.effects())) == (CALLS, 1)
    assert problems(graph)["b.py"].startswith("the kit rule at line 2 gave a bad")


@pytest.fixture
def troubled(tmp_path):
    """Python, whose worker gets a signal at some stage for as long as there are files in a folder."""
    troubles = tmp_path / "troubles"
    troubles.mkdir()

    def suffer(stage):
        for trouble in sorted(troubles.glob(f"{stage} *"))[:1]:
            trouble.unlink()
            os.kill(os.getpid(), int(trouble.name.split()[1]))

    class Troubled(Python):
        version = str(tmp_path)

        def extract(self, path, source):
            suffer("stub" if path.endswith("/builtins.pyi") else path)
            return super().extract(path, source)

        def locate(self, specifier, folder, layout):
            suffer(f"import-{specifier}")
            return super().locate(specifier, folder, layout)

        def expect(self, stage, number, times):
            for turn in range(times):
                (troubles / f"{stage} {number} {turn}").touch()

    return Troubled()


def test_a_worker_that_is_ended_once_costs_nothing(troubled, calls):
    troubled.expect("a.py", signal.SIGTERM, 1)
    graph = codegraph.index_sources(GOOD, plugins=[troubled])
    assert (calls(graph), list(graph.diagnostics)) == (CALLS, [])


@pytest.mark.parametrize(
    ("stage", "name"), [("a.py", "SIGTERM"), ("stub", "SIGALRM"), ("import-a", "SIGALRM")]
)
def test_a_failure_by_the_clock_or_a_signal_is_not_remembered(troubled, stage, name, contents):
    sources = GOOD | {"list.py": "from a import f\n[f].pop()()"}
    troubled.expect(stage, getattr(signal, name, signal.SIGTERM), 2)
    graph = codegraph.index_sources(sources, plugins=[troubled])
    assert any("next refresh" in each.message for each in graph.diagnostics)
    assert graph.refresh().modified == ()
    assert contents(graph) == contents(codegraph.index_sources(sources))
    assert not graph.refresh()


def test_a_plugin_that_waits_for_ever_is_stopped(watched, monkeypatch, problems):
    sources = dict(GOOD)
    graph = codegraph.index_sources(sources, plugins=[watched])
    monkeypatch.setattr(limits, "MAX_FILE_SECONDS", 0.5)
    sources["bad.py"] = "# sleep"
    graph.refresh()
    assert "1.5 s by the clock" in problems(graph)["bad.py"]


@pytest.mark.posix
def test_a_system_that_refuses_memory_limits_works_all_the_same(calls):
    class Refusing(Python):
        def __reduce__(self):
            return refuse, ()

    def refuse():
        import resource

        def setrlimit(*arguments):
            raise ValueError("not allowed to raise maximum limit")

        resource.setrlimit = setrlimit
        return Python()

    with codegraph.index_sources(GOOD, plugins=[Refusing()]) as graph:
        assert calls(graph) == CALLS


@pytest.mark.parametrize(
    ("fault", "said"), [(lambda: os._exit(3), "exit code 3"), (lambda: __import__("absent"), "absent")]
)
def test_workers_that_can_do_nothing_are_an_error_that_says_why(fault, said, files, problems):
    class Useless(Python):
        def extract(self, path, source):
            fault()

        def stubs(self):
            return {}

    with pytest.raises(WorkerError, match=said):
        codegraph.index_sources(GOOD, plugins=[Useless()])
    graph = codegraph.index_sources(GOOD | {"a.go": "package a"}, plugins=[Useless()])
    assert files(graph) == ["a.go"]
    assert "cannot run here" in problems(graph)["z.py"]


def test_a_worker_that_cannot_start_says_why(monkeypatch):
    monkeypatch.setattr("codegraph.indexing.workers.client._START", "import absent_module")
    monkeypatch.syspath_prepend("elsewhere")
    with pytest.raises(WorkerError, match="absent_module"):
        codegraph.index_sources(GOOD)


@LINUX
def test_a_file_past_worker_memory_is_read_once_there_is_more(write, files, problems):
    class Greedy(Python):
        def extract(self, path, source):
            bytearray(400 * 2**20 * (path == "a.py"))
            return super().extract(path, source)

    graph = codegraph.index(write(GOOD | {"codegraph.toml": "worker_memory = 200"}), plugins=[Greedy()])
    assert "worker_memory allows it 200 MiB" in problems(graph)["a.py"]
    write({"codegraph.toml": None})
    graph.refresh()
    assert files(graph) == ["a.py", "z.py"]


def test_a_plugin_that_cannot_reach_a_worker_is_an_error():
    plugin = Python()
    plugin.lock = threading.Lock()
    with pytest.raises(WorkerError, match="cannot be sent"):
        codegraph.index_sources(GOOD, plugins=[plugin])


def test_an_unguarded_script_keeps_its_standard_streams(write, script):
    code = """
        from codegraph_python.language import Python

        class Chatty(Python):
            def extract(self, path, source):
                print("chatter", sys.stdin.read(), flush=True)
                return super().extract(path, source)

        print("started")
        print(len(codegraph.index(sys.argv[1], plugins=[Chatty()]).callers("a.f")), sys.stdin.read())
    """
    assert script(code, write(GOOD)).communicate("mine") == ("started\n1 mine\n", "")


def test_a_plugin_typed_into_a_cell_with_no_file_behind_it():
    code = (
        "import codegraph, codegraph_python.language as python\n"
        "class Snake(python.Python): name, extensions = 'snake', ('.snake',); stubs = lambda self: {}\n"
        "print(codegraph.index_sources({'a.snake': 'def f(): ...'}, plugins=[Snake()]).symbol('f').language)"
    )
    done = subprocess.run([sys.executable], input=code, capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("snake\n", "")


@pytest.mark.posix
def test_a_daemon_process_forked_after_use(write, script):
    code = """
        import multiprocessing

        graph = codegraph.index(sys.argv[1])

        def work():
            open(sys.argv[1] + "/z.py", "a").write("; f()")
            graph.refresh()
            print(len(graph.callers("a.f")), flush=True)

        child = multiprocessing.get_context("fork").Process(target=work, daemon=True)
        child.start()
        child.join()
        print(len(graph.edges(kind="calls")), len(codegraph.index_sources({"a.py": ""}).symbols()))
    """
    assert script(code, write({**GOOD, "z.py": "from a import f\ndef g():\n f()\n 1"})).output() == "2\n2 1"


@pytest.mark.posix
def test_ctrl_c_stops_at_once_and_leaves_the_last_index(write, script, tmp_path):
    code = """
        import os, signal, time
        from codegraph_python.language import Python

        class Stuck(Python):
            def extract(self, path, source):
                if path == "stuck.py":
                    open(marker, "w").write(str(os.getpid()))
                    time.sleep(1000)
                return super().extract(path, source)

        signal.signal(signal.SIGINT, signal.default_int_handler)
        codegraph.limits.MAX_FILE_SECONDS = 1000
        marker = sys.argv[2]
        graph = codegraph.index(sys.argv[1], plugins=[Stuck()])
        os.rename(sys.argv[1] + "/a.py", sys.argv[1] + "/stuck.py")
        try:
            graph.refresh()
        except KeyboardInterrupt:
            print(graph.generation, len(graph.callers("a.f")))
    """
    marker = tmp_path / "worker"
    process = script(code, write(GOOD), marker)
    while process.poll() is None and not (marker.exists() and marker.read_text()):
        time.sleep(0.02)
    process.send_signal(signal.SIGINT)
    assert process.output() == "1 1"
    with pytest.raises(ProcessLookupError):
        os.kill(int(marker.read_text()), 0)


def test_work_that_yields_lets_later_work_go_first():
    lane, gate, done = Lane(), threading.Event(), []
    lane.submit(gate.wait, yields=False)
    outcomes = [lane.submit(partial(done.append, name), yields=name == "link") for name in ("link", "ask")]
    gate.set()
    wait(outcomes)
    lane.close()
    assert done == ["ask", "link"]


def test_progress_goes_to_a_callback():
    seen = []
    sources = dict(GOOD)
    graph = codegraph.index_sources(sources, progress=lambda *report: seen.append(report))
    seen.clear()
    sources["z.py"] += "\n"
    graph.refresh()
    assert seen == [("extract", 0, 1), ("extract", 1, 1), ("resolve", 0, 1), ("resolve", 1, 1)]


@pytest.mark.parametrize("is_terminal", [True, False])
def test_a_bar_shows_only_where_it_is_seen(is_terminal, monkeypatch, capsys):
    monkeypatch.setattr("codegraph.indexing.progress.PROGRESS_DELAY_SECONDS", 0)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: is_terminal)
    codegraph.index_sources(GOOD)
    assert ("resolve:" in capsys.readouterr().err) == is_terminal


@pytest.mark.posix
def test_a_bar_shows_in_a_notebook_and_is_not_saved_with_it():
    nbclient, nbformat = pytest.importorskip("nbclient"), pytest.importorskip("nbformat")

    code = (
        "import codegraph\ncodegraph.indexing.progress.PROGRESS_DELAY_SECONDS = 0\n"
        "graph = codegraph.index_sources({'a.go': 'package a'})"
    )
    notebook, shown = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code)]), []

    class Client(nbclient.NotebookClient):
        def process_message(self, message, *arguments):
            shown.append(message["content"].get("data", {}).get("text/plain", ""))
            return super().process_message(message, *arguments)

    Client(notebook).execute()
    assert any(line.startswith("resolve:") for line in shown)
    assert not [output for output in notebook.cells[0].outputs if output.get("data") != {}]


def test_threads_as_an_executor_survive_a_crash(watched, calls, problems):
    with ThreadPoolExecutor(2) as executor:
        graph = codegraph.index_sources({**GOOD, "bad.py": "# crash"}, plugins=[watched], executor=executor)
    assert (calls(graph), list(problems(graph))) == (CALLS, ["bad.py"])
    with pytest.raises(WorkerError, match="executor"):
        codegraph.index_sources(GOOD, executor=executor)


def test_an_executor_resolves_too_and_gets_the_shared_facts_once(monkeypatch, contents):
    monkeypatch.setattr(limits, "SHARD_BYTES", 1)
    sources = {"a.py": "def f(g): g()"} | {f"m{n}.py": "import a\ndef h(): a.f(h)" for n in range(20)}
    tasks, tables = [], []

    class Counting(ThreadPoolExecutor):
        def submit(self, function, job, batch, parts, answered):
            tasks.extend(getattr(item, "method", "extract") for item in batch)
            tables.extend(filter(None, parts.values()))
            return super().submit(function, job, batch, parts, answered)

    with Counting(1) as executor:
        graph = codegraph.index_sources(sources, executor=executor)
    assert set(tasks) == {"extract", "resolve", "link"}
    # Of some 60 batches, only those in flight before a host has a table, of which there are two, enclose it.
    assert len(tables) <= 2 * 2 * limits.QUEUED_BATCHES < len(tasks) / 2
    assert contents(graph) == contents(codegraph.index_sources(sources))


@pytest.mark.posix
def test_a_host_keeps_a_job_from_one_batch_to_the_next():
    job = Job(pickle.dumps(partial(next, iter([1, 2, 3]))), Budget(10))
    with ThreadPoolExecutor(1) as executor:
        results = dict(map_on(executor, job, [["a"], ["b"], ["c"]]))
    assert results == {"a": 1, "b": 2, "c": 3}


def test_a_dask_cluster_needs_no_shared_disk(script):
    if not importlib.util.find_spec("distributed"):
        pytest.skip("needs distributed")
    code = """
        from distributed import Client, LocalCluster

        if __name__ == "__main__":
            cluster = LocalCluster(host="127.0.0.1", dashboard_address=None, n_workers=2)
            with cluster, Client(cluster) as client:
                sources = {"a.py": "def f(): ...", "z.py": "from a import f\\nf()"}
                graph = codegraph.index_sources(sources, executor=client.get_executor())
                print(len(graph.callers("a.f")))
                sources["z.py"] += "\\nf()"
                graph.refresh()
                print(len(graph.callers("a.f")))
                print(any(client.run(lambda: bool(codegraph.indexing.workers.remote._hosted)).values()))
    """
    assert script(code).output().split() == ["1", "2", "True"]
