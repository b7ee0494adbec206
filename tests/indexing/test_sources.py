"""Scripts, declared encodings, unsaved buffers and installed packages."""

import sys

import pytest

import codegraph

LIBRARY = {"tasks.py": "def ship(): ...", "lib.js": "exports.ship = function () {};"}


def test_scripts_are_known_by_their_first_line_or_name(files, calls, contents):
    sources = LIBRARY | {
        "bin.d/deploy": "#!/usr/bin/env -S python3.12 -u\r\nfrom tasks import ship\r\nship()",
        "serve": "#!/usr/bin/env node\nrequire('./lib').ship();",
        "SConstruct": "import tasks\ntasks.ship()",
        "report": "#!/usr/bin/awk -f\npython tasks.py",
        "LICENSE": "python",
        "binary": b"\x7fELF\xff\0",
    }
    graph = codegraph.index_sources(sources)
    assert files(graph) == ["SConstruct", "bin.d/deploy", "lib.js", "serve", "tasks.py"]
    assert {source for source, _ in calls(graph)} == {"SConstruct", "bin.d/deploy", "serve"}
    assert not graph.diagnostics
    assert "ship()" in graph.source("bin.d/deploy")

    sources |= {"serve": sources["SConstruct"], "bin.d/deploy": "#!/usr/bin/node\nfunction f() {}"}
    graph.refresh(["serve", "bin.d/deploy"])
    assert graph.symbol("bin.d/deploy::f").language == "javascript"
    assert contents(graph) == contents(codegraph.index_sources(sources))


def test_a_file_is_decoded_as_it_declares(problems):
    text = "# coding: {}\ndef café():\n    'déjà vu'\n"
    graph = codegraph.index_sources(
        {
            "latin.py": text.format("latin-1").replace("\n", "\r\n").encode("latin-1"),
            "text.py": text.format("latin-1"),
            "unknown.py": text.format("no-such-encoding").encode(),
            "undeclared.py": "# déjà vu".encode("latin-1"),
        }
    )
    for file in ("latin.py", "text.py", "unknown.py"):
        assert graph.symbol(f"{file}::café").doc == "déjà vu"
        assert "déjà vu" in graph.source(f"{file}::café")
    assert list(problems(graph)) == ["undeclared.py"]


def test_unsaved_buffers_lie_over_the_files(write, watched, contents, calls):
    saved = {"a.py": "def f(): ...", "b.py": "import a\na.f()", "c.py": ""}
    root = write(saved | {"secret.py": ""} | {".gitignore": "secret.py"})
    graph = codegraph.index(root, plugins=[watched])
    before = contents(graph)
    watched.extracted()

    edits = {"a.py": "def g(): ...", "new.py": "import a\na.g()", "c.py": None}
    edited = graph.with_edits(edits | {root / "secret.py": "def key(): ..."})
    assert watched.extracted() == ["a.py", "new.py"]
    assert edited.source("a.py::g").strip() == "def g(): ..."
    expected = contents(codegraph.index_sources({k: v for k, v in (saved | edits).items() if v is not None}))
    assert contents(edited) == expected

    assert calls(graph.with_edits({"b.py": ""})) == set()
    # This one takes over the store of the last, which is no longer used.
    assert contents(graph.with_edits({})) == before
    assert calls(edited.with_edits({"b.py": "import a\na.g()"})) == {
        ("b.py", "a.py::g"),
        ("new.py", "a.py::g"),
    }
    assert (contents(edited), contents(graph), graph.generation) == (expected, before, 1)
    assert not graph.refresh()


@pytest.mark.parametrize("edits", [{"../a.py": ""}, {"a.py": 3}, {3: ""}, ["a.py"]])
def test_bad_edits_are_refused(edits):
    with pytest.raises(codegraph.InvalidArgument):
        codegraph.index_sources({}).with_edits(edits)


def test_an_installed_package_is_indexed_and_not_imported(write, monkeypatch, files, calls):
    site = write(
        {
            ".gitignore": "*",
            "site-packages/kit/__init__.py": "raise SystemExit",
            "site-packages/kit/core.py": "def f(): ...",
            "site-packages/kit/sub/use.py": "from kit.core import f\nf()",
            "site-packages/lone.py": "",
            "site-packages/Py_Kit-1.dist-info/METADATA": "Name: Py-Kit",
            "site-packages/Py_Kit-1.dist-info/top_level.txt": "kit\nlone",
        }
    )
    monkeypatch.syspath_prepend(site / "site-packages")
    assert calls(codegraph.index_package("kit")) == {("kit/sub/use.py", "kit/core.py::f")}
    assert files(codegraph.index_package("kit.sub")) == ["kit/sub/use.py"]
    assert files(codegraph.index_package("lone")) == ["lone.py"]
    assert len(files(codegraph.index_package("py_kit"))) == 4
    assert "kit" not in sys.modules
    with pytest.raises(codegraph.InvalidArgument, match="No package called"):
        codegraph.index_package("kit.absent")
