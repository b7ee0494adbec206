import os
import shutil
import subprocess
import sys
import textwrap

import pytest


@pytest.fixture(autouse=True)
def needs_posix(request):
    if sys.platform == "win32" and request.node.get_closest_marker("posix"):
        pytest.skip("needs POSIX")


@pytest.fixture
def write(tmp_path):
    """Write files, or delete those given as None, under `root`."""

    def write(files, root=tmp_path / "repo"):
        if sys.platform == "win32" and any(name.endswith(".gitignore") for name in files):
            pytest.importorskip("rignore", reason="wine 8 cannot load it", exc_type=ImportError)
        root.mkdir(parents=True, exist_ok=True)
        for name, content in files.items():
            path = root / name
            path.parent.mkdir(parents=True, exist_ok=True)
            if content is None:
                path.unlink()
            else:
                path.write_bytes(content.encode() if isinstance(content, str) else content)
        return root

    return write


@pytest.fixture
def git():
    if not shutil.which("git"):
        pytest.skip("needs git")

    def git(root, *arguments):
        settings = ["user.name=test", "user.email=test@example.invalid", "protocol.file.allow=always"]
        command = ["git", "-C", root, *(part for each in settings for part in ("-c", each)), *arguments]
        environment = os.environ | {"GIT_CONFIG_GLOBAL": os.devnull}
        return subprocess.run(command, check=True, capture_output=True, text=True, env=environment).stdout

    return git


@pytest.fixture
def commit(git):
    """Commit all that is under `root`, making the repository if need be."""

    def commit(root):
        git(root, "init", "-q")
        git(root, "add", "-A")
        git(root, "commit", "-qm", "change")
        return root

    return commit


@pytest.fixture
def script(tmp_path):
    """Start a Python script that has no `__main__` guard. `.output()` waits for what it prints."""

    class Script(subprocess.Popen):
        def output(self):
            out, errors = self.communicate(timeout=120)
            assert self.returncode == 0, errors
            return out.strip()

    started = []

    def script(code, *arguments, **options):
        path = tmp_path / f"script{len(started)}.py"
        path.write_text("import sys, codegraph\n" + textwrap.dedent(code))
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        started.append(Script([sys.executable, path, *arguments], text=True, **pipes, **options))
        return started[-1]

    yield script
    for process in started:
        with process:
            process.kill()


@pytest.fixture(scope="session")
def contents():
    """All that a graph says."""

    def contents(graph):
        edges = graph.edges(confidence="possible", external=True)
        return [list(each) for each in (graph.symbols(), edges, graph.unresolved(), graph.diagnostics)]

    return contents


@pytest.fixture(scope="session")
def files():
    return lambda graph: sorted(symbol.file for symbol in graph.symbols(kind="module"))


@pytest.fixture(scope="session")
def calls():
    return lambda graph: {(edge.source, edge.target) for edge in graph.edges(kind="calls")}


@pytest.fixture(scope="session")
def problems():
    return lambda graph: {diagnostic.file: diagnostic.message for diagnostic in graph.diagnostics}


@pytest.fixture
def watched(tmp_path, monkeypatch):
    """Python, as a plugin that logs what it extracts and misbehaves as a file's first line says."""
    from codegraph_python.language import Python

    monkeypatch.setenv("CODEGRAPH_HOME", str(tmp_path / "home"))
    log = tmp_path / "extracted.log"
    log.touch()

    class Watched(Python):
        def extract(self, path, source):
            import faulthandler
            import time

            if not path.startswith("<"):
                with log.open("a") as file:
                    print(path, file=file)
            order = source.partition(b"\n")[0]
            if order == b"# crash":
                faulthandler._sigsegv()
            if order == b"# raise":
                raise KeyError("no such node")
            if order == b"# sleep":
                time.sleep(1000)
            if order == b"# hoard":
                bytearray(2**32)
            while order == b"# spin":
                pass
            return super().extract(path, source)

        def extracted(self):
            """The paths extracted since the last call."""
            paths = sorted(log.read_text().split())
            log.write_text("")
            return paths

    return Watched()
