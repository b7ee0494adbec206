"""Whatever a file or a plugin does costs that file alone, in whatever program hosts the index."""

import os
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import codegraph
from codegraph import limits
from codegraph.errors import WorkerError
from codegraph_python.language import Python

GOOD = {"a.py": "def f(): ...", "z.py": "from a import f\ndef g(): f()"}
CALLS = {("z.py::g", "a.py::f")}


@pytest.mark.parametrize(
    ("order", "reason"),
    [
        ("crash", "crashed or ran out of memory (SIGSEGV)"),
        ("spin", "took longer than the limit"),
        ("sleep", "took longer than the limit"),
        ("hoard", "ran out of memory"),
        ("raise", "the python plugin failed: KeyError: 'no such node'"),
    ],
)
def test_a_bad_file_costs_itself_once(order, reason, write, watched, monkeypatch, calls, problems):
    root = write(GOOD)
    graph = codegraph.index(root, plugins=[watched])
    watched.extracted()
    monkeypatch.setattr(limits, "MAX_FILE_SECONDS", 0.5)
    write({"bad.py": f"# {order}", "z.py": GOOD["z.py"] + "\n"})
    graph.refresh()
    assert calls(graph) == CALLS
    assert reason in problems(graph)["bad.py"]
    assert watched.extracted() == ["bad.py", "z.py"]

    os.utime(root / "bad.py")
    assert not codegraph.index(root, plugins=[watched]).refresh(["bad.py"])
    assert watched.extracted() == []
    write({"bad.py": "# mended"})
    assert graph.refresh().modified == ("bad.py",)
    assert not graph.diagnostics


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


def test_a_worker_that_another_process_ends_is_not_the_files_fault(tmp_path, calls):
    class Interrupted(Python):
        def extract(self, path, source):
            if path == "a.py" and not (tmp_path / "once").exists():
                (tmp_path / "once").touch()
                os.kill(os.getpid(), signal.SIGKILL)
            return super().extract(path, source)

    assert calls(codegraph.index_sources(GOOD, plugins=[Interrupted()])) == CALLS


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


def test_progress_goes_to_a_callback():
    seen = []
    sources = dict(GOOD)
    graph = codegraph.index_sources(sources, progress=lambda *report: seen.append(report))
    seen.clear()
    sources["z.py"] += "\n"
    graph.refresh()
    assert seen == [("extract", 0, 1), ("extract", 1, 1), ("resolve", 0, 1), ("resolve", 1, 1)]


@pytest.mark.parametrize(("where", "shown"), [("terminal", True), ("notebook", True), ("pipe", False)])
def test_a_bar_shows_only_where_it_is_seen(where, shown, monkeypatch, capsys):
    monkeypatch.setattr("codegraph.indexing.progress.PROGRESS_DELAY_SECONDS", 0)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: where == "terminal")
    monkeypatch.delitem(sys.modules, "ipykernel", raising=False)
    if where == "notebook":
        monkeypatch.setitem(sys.modules, "ipykernel", object())
    codegraph.index_sources(GOOD)
    assert ("resolve:" in capsys.readouterr().err) == shown


def test_threads_as_an_executor_survive_a_crash(watched, calls, problems):
    with ThreadPoolExecutor(2) as executor:
        graph = codegraph.index_sources({**GOOD, "bad.py": "# crash"}, plugins=[watched], executor=executor)
    assert (calls(graph), list(problems(graph))) == (CALLS, ["bad.py"])
    with pytest.raises(WorkerError, match="executor"):
        codegraph.index_sources(GOOD, executor=executor)


def test_a_dask_cluster_needs_no_shared_disk(script):
    code = """
        from distributed import Client, LocalCluster

        if __name__ == "__main__":
            cluster = LocalCluster(host="127.0.0.1", dashboard_address=None)
            with cluster, Client(cluster) as client:
                sources = {"a.py": "def f(): ...", "z.py": "from a import f\\nf()"}
                graph = codegraph.index_sources(sources, executor=client.get_executor())
                print(len(graph.callers("a.f")))
                sources["z.py"] += "\\nf()"
                graph.refresh()
                print(len(graph.callers("a.f")))
                print(sum(client.run(lambda dask_worker: dask_worker.state.executed_count).values()) >= 2)
    """
    assert script(code).output().split() == ["1", "2", "True"]
