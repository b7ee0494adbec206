"""One edit for each kind of read. With that read not recorded, the refresh leaves `use` stale.

Each edit's name starts with the method of `Program` that records the read.
"""

import inspect
import re

import pytest

import codegraph
from codegraph.plugin import Framework
from codegraph.plugin.findings import Effect
from codegraph.resolve.engine.program import Program

BARREL = {f"m{n}.ts": f"export function f{n}() {{}}" for n in range(20)} | {
    "index.ts": "".join(f"export * from './m{n}'\n" for n in range(20))
}
CHAIN = "".join(f"class C{n}(C{n - 1}): ...\n" for n in range(1, 50))

EDITS = {
    "bindings: a name that is bound": (
        {"lib.py": "class A: ...\nclass B: ...\nmake = A", "use.py": "from lib import make\nmake()"},
        {"lib.py": "class A: ...\nclass B: ...\nmake = B"},
    ),
    "binds: a member that is missed on the way to a base": (
        {
            "a.py": "class A:\n def run(self): ...",
            "b.py": "from a import A\nclass B(A): ...",
            "use.py": "from b import B\nB().run()",
        },
        {"b.py": "from a import A\nclass B(A):\n def run(self): ..."},
    ),
    "binds: a base's member that is not yet overridden": (
        {"a.py": "class A: ...", "use.py": "from a import A\nclass B(A):\n def run(self): ..."},
        {"a.py": "class A:\n def run(self): ..."},
    ),
    "names: the list of a scope's names": (
        {"a.py": f"class C0: ...\n{CHAIN}", "use.py": "from a import C49\nC49().run()"},
        {"a.py": f"class C0:\n def run(self): ...\n{CHAIN}"},
    ),
    "names: what a subclass adds": (
        {
            "use.py": "class Base:\n def run(self): self.step()",
            "sub.py": "from use import Base\nclass Sub(Base): ...",
        },
        {"sub.py": "from use import Base\nclass Sub(Base):\n def step(self): ..."},
    ),
    "has_file: a file that is missing": (
        {"use.ts": "import { f } from './lib'\nf()"},
        {"lib.ts": "export function f() {}"},
    ),
    "header: a file's list of exports": (
        {"lib.py": "def f(): ...\n__all__ = []", "use.py": "from lib import *\nf()"},
        {"lib.py": "def f(): ...\n__all__ = ['f']"},
    ),
    "publishers: a package's member": (
        {"go.mod": "module p", "a.go": "package p", "use.go": "package p\nfunc g() { f() }"},
        {"a.go": "package p\nfunc f() {}"},
    ),
    "is_published: a key that nothing publishes": (
        {"go.mod": "module p", "a.go": "package p", "use.go": "package p\ntype T int\nfunc (T) Run() {}"},
        {"a.go": "package p\ntype I interface { Run() }"},
    ),
    "flows: what flows into a slot": (
        {"use.py": "def run(f): f()", "main.py": "from use import run\ndef g(): ..."},
        {"main.py": "from use import run\ndef g(): ...\nrun(g)"},
    ),
    "symbol: one that flows": (
        {
            "use.py": "def run(x): x.go()",
            "lib.py": "class A:\n def go(self): ...\nclass B:\n def go(self): ...\nclass C(A): ...",
            "main.py": "from use import run\nfrom lib import C\nrun(C())",
        },
        {"lib.py": "class A:\n def go(self): ...\nclass B:\n def go(self): ...\nclass C(B): ..."},
    ),
    "summarised: a barrel's index": (
        BARREL | {"use.ts": "import { g } from './index'\ng()"},
        {"m7.ts": "export function g() {}"},
    ),
    "whole: a file that a framework traces": (
        {
            "paths.py": "def home() -> str: return '/a'",
            "use.py": "import flask, paths\napp = flask.Flask('x')\n@app.get(paths.home())\ndef view(): ...",
        },
        {"paths.py": "def home() -> str: return '/b'"},
    ),
}


def answers(graph):
    edges = {
        (e.source, e.kind, e.target)
        for e in graph.edges(confidence="possible")
        if e.source.startswith("use.")
    }
    return edges, {route.path for route in graph.routes()}


@pytest.mark.parametrize("kind", EDITS)
def test_an_edit_reaches_its_reader(kind, write):
    files, edit = EDITS[kind]
    graph = codegraph.index(root := write(files), cache=False)
    before = answers(graph)
    write(edit)
    graph.refresh()
    assert before != answers(graph) == answers(codegraph.index(root, cache=False))


def test_an_edit_reaches_the_readers_of_a_group_of_reads(write):
    files = {f"c{n}.py": f"from c{n - 1} import C{n - 1}\nclass C{n}(C{n - 1}): ..." for n in range(1, 150)}
    files |= {
        "a.py": "class A:\n def run(self): ...\nclass B:\n def run(self): ...",
        "use.py": "from c149 import C149\nC149().run()",
    }
    graph = codegraph.index(write(files | {"c0.py": "from a import A\nclass C0(A): ..."}), cache=False)

    def groups():
        with graph._index.database.reading() as connection:
            return connection.execute("SELECT count(*) FROM read_groups").fetchone()[0]

    count = groups()
    write({"c0.py": "from a import B\nclass C0(B): ..."})
    graph.refresh()
    assert (len(graph.callers("A.run")), len(graph.callers("B.run"))) == (0, 1)
    assert groups() == count > 1


def test_each_way_to_record_a_read_has_an_edit():
    methods = inspect.getmembers(Program, inspect.isfunction)
    recording = {
        name for name, each in methods if re.search(r"memo\.reads|\._record", inspect.getsource(each))
    }
    assert recording - {"_record"} == {kind.partition(":")[0] for kind in EDITS}


def test_any_edit_reaches_a_file_whose_reads_were_lost_but_not_one_that_met_a_limit(write):
    def rule(use):
        yield Effect("env", (str(1 / int(use.argument(0).text)),))

    wide = "".join(f"def f{n}(): ...\nrun(f{n})\n" for n in range(1100))
    files = {
        "failed.py": "import outside\noutside.read('0')",
        "limited.py": f"def run(f): f()\n{wide}",
        "other.py": "",
    }
    failing = Framework("failing", "python", modules=("outside",), rules={"outside.read": rule})
    graph = codegraph.index(write(files), cache=False, plugins=[failing])
    assert [each.file for each in graph.diagnostics] == ["failed.py", "limited.py"]
    write({"other.py": "x = 1"})
    assert graph.refresh().resolved == ("failed.py", "other.py")


def test_a_module_that_joins_a_barrel_leaves_the_other_importers_alone(write):
    users = {
        "use.ts": "import { f3, g } from './index'\nf3(); g()",
        "other.ts": "import { f4 } from './index'\nf4()",
    }
    graph = codegraph.index(write(BARREL | users), cache=False)
    write({"new.ts": "export function g() {}", "index.ts": "export * from './new'\n" + BARREL["index.ts"]})
    assert graph.refresh().resolved == ("index.ts", "new.ts", "use.ts")
    assert [len(graph.callers(name)) for name in ("g", "f3", "f4")] == [1, 1, 1]
