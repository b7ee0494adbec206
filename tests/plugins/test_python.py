"""The Python plugin's symbols, manifests and behaviour on awkward source. Edges are in tests/cases."""

from pathlib import Path

import pytest

import codegraph

SHOP = '''\
"""The shop."""
import abc
import enum
from typing import Protocol, TypeVar, overload

__all__ = ["Till", "RATE"]

#: The tax rate.
RATE = 0.2
count: int = 0
"""Sales so far."""
T = TypeVar("T")
Prices = dict[str, float]
double = lambda n: n * 2


class Colour(enum.Enum):
    RED = 1


class Sink(Protocol):
    def write(self): ...


class Till(abc.ABC):
    """Takes money.

    Keeps it.
    """

    drawer: list[int]

    def __init__(self, float_):
        self.total = float_
        self._key = None

    @staticmethod
    @abc.abstractmethod
    async def ring(
        price: float, *items: str
    ) -> None:  # loudly
        # A comment may come first.
        """Ring it up."""
        local = [item for item in items if item and price]

        def beep():
            yield local

    @property
    def open(self): ...

    @open.setter
    def open(self, value): ...

    def __eq__(self, other): ...


@overload
def parse(text: str) -> str: ...
@overload
def parse(text: bytes) -> bytes: ...
def parse(text):
    """Parse it."""


if __name__ == "__main__":
    parse("")
'''

TESTS = """\
import unittest
import pytest
from shop import parse

@pytest.fixture(autouse=True)
def clean(): ...
@pytest.fixture
def text(): ...
def helper(): ...

@pytest.mark.parametrize("text, size", [("a", 1)])
def test_given(text, size): parse(text)

class Case(unittest.TestCase):
    def setUp(self): ...
    def test_method(self): parse("")
"""


@pytest.fixture(scope="module")
def graph():
    return codegraph.index_sources(
        {
            "src/shop.py": SHOP,
            "tests/test_shop.py": TESTS,
            "src/kit/test/client.py": "def test_connection(): ...",
        }
    )


def test_symbols_and_their_kinds(graph):
    kinds = {s.id.partition("::")[2]: s.kind for s in graph.symbols(file="src/shop.py")}
    assert kinds == {
        "": "module",
        "__all__": "variable",
        "RATE": "constant",
        "count": "variable",
        "T": "type",
        "Prices": "type",
        "double": "function",
        "Colour": "enum",
        "Colour.RED": "constant",
        "Sink": "interface",
        "Sink.write": "method",
        "Till": "class",
        "Till.drawer": "field",
        "Till.total": "field",
        "Till._key": "field",
        "Till.__init__": "method",
        "Till.ring": "method",
        "Till.ring.beep": "function",
        "Till.open": "method",
        "Till.open#2": "method",
        "Till.__eq__": "method",
        "parse": "function",
    }


def test_a_method_in_full(graph):
    ring = graph.symbol("shop.Till.ring")
    assert ring.signature == "async def ring(price: float, *items: str) -> None"
    assert (ring.start_line, ring.line, ring.end_line) == (37, 39, 47)
    assert ring.decorators == ("staticmethod", "abc.abstractmethod")
    assert (ring.doc, ring.complexity, ring.parent) == ("Ring it up.", 4, "src/shop.py::Till")


def test_overloads_are_one_symbol(graph):
    parse = graph.symbol("parse")
    assert (parse.start_line, parse.line, parse.end_line) == (58, 62, 63)
    assert (parse.signature, parse.doc) == ("def parse(text)", "Parse it.")


def test_docs(graph):
    docs = [graph.symbol(ref).doc for ref in ("src/shop.py", "RATE", "count", "Till")]
    assert docs == ["The shop.", "The tax rate.", "Sales so far.", "Takes money.\n\nKeeps it."]


def test_traits(graph):
    traits = {s.id.rpartition("::")[2]: set(s.traits) for s in graph.symbols() if s.traits}
    assert traits == {
        "src/shop.py": {"entry"},
        "__all__": {"implicit"},
        "Till": {"abstract"},
        "Till.__init__": {"constructor"},
        "Till.ring": {"async", "static", "abstract", "inert"},
        "Till.ring.beep": {"generator"},
        "Till.open": {"property", "inert"},
        "Till.open#2": {"property", "implicit", "inert"},
        "Till.__eq__": {"implicit"},
        "clean": {"fixture"},
        "test_given": {"test"},
        "Case.setUp": {"fixture"},
        "Case.test_method": {"test"},
    }


def test_exported_follows_all_and_underscores(graph):
    exported = {s.qualified_name for s in graph.symbols(file="src/shop.py") if s.exported}
    members = {f"Till.{name}" for name in ("drawer", "total", "__init__", "ring", "open", "__eq__")}
    assert exported == {"shop", "RATE", "Till", *members}


def test_test_code_is_marked(graph):
    assert {s.file for s in graph.symbols() if s.is_test} == {"tests/test_shop.py"}
    assert graph.symbol("helper").is_test


def test_a_parametrised_name_is_no_fixture(graph):
    assert not graph.callers("tests/test_shop.py::text")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (
            "pyproject.toml",
            '[project.scripts]\nshop = "shop.cli:main [fast]"\n[tool.setuptools.package-dir]\n"" = "lib"',
        ),
        (
            "setup.cfg",
            "[options]\npackage_dir =\n =lib\n[options.entry_points]\nconsole_scripts =\n s = shop.cli:main",
        ),
        ("setup.py", "setup(package_dir={'': 'lib'}, entry_points={'gui_scripts': ['s=shop.cli:main']})"),
    ],
)
def test_a_manifest_gives_roots_and_scripts(name, text):
    cli = "def main(): ...\ndef spare(): ..."
    graph = codegraph.index_sources({name: text, "lib/shop/__init__.py": "", "lib/shop/cli.py": cli})
    unused = [hit.symbol.name for hit in graph.unused()]
    assert "spare" in unused
    assert "main" not in unused


def test_what_a_distribution_exports_is_in_use():
    graph = codegraph.index_sources(
        {
            "pyproject.toml": '[build-system]\n[project]\nname = "Corner-Shop"',
            "src/corner_shop/__init__.py": "from ._till import ring",
            "src/corner_shop/_till.py": "def ring(): ...\ndef spare(): ...",
        }
    )
    assert [hit.symbol.name for hit in graph.unused()] == ["spare"]


def test_broken_manifests_are_named():
    graph = codegraph.index_sources({"pyproject.toml": "[project", "setup.cfg": "no section", "a.py": ""})
    assert sorted(problem.file for problem in graph.diagnostics) == ["pyproject.toml", "setup.cfg"]


def test_the_python_path_setting_and_installed_code(tmp_path):
    files = {
        "codegraph.toml": 'python_path = ["shared/code"]',
        "shared/code/util.py": "def f(): ...",
        "app/main.py": "import util\nutil.f()",
        "env/pyvenv.cfg": "",
        "env/bin/tool.py": "",
        "lib/site-packages/util.py": "def f(): ...",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    graph = codegraph.index(tmp_path, cache=False)
    assert {s.file for s in graph.symbols()} == {"app/main.py", "shared/code/util.py"}
    assert [hit.file for hit in graph.callers("f")] == ["app/main.py"]


def test_workspace_members_import_each_other_without_manifests(tmp_path):
    for name, text in {
        "api/prices.py": "def tax(): ...",
        "web/page.py": "import prices\nprices.tax()",
    }.items():
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).write_text(text)
    graph = codegraph.index({"api": tmp_path / "api", "web": tmp_path / "web"}, cache=False)
    assert [hit.file for hit in graph.callers("tax")] == ["web/page.py"]


def test_valid_syntax_that_the_grammar_lacks_gives_no_diagnostic():
    case = Path(__file__).parents[1] / "cases/python-modern-syntax"
    graph = codegraph.index_sources({path.name: path.read_text() for path in case.iterdir()})
    assert not graph.diagnostics
    assert graph.symbol("spin").signature == "def spin[T = Gear](crate: Crate[Gear])"


def test_a_syntax_error_costs_only_its_own_lines():
    faults = ["x = f(1,", "x = [", "if x", "def g(:", 'x = "a', "x = = 1", "class", "for x in", "x.", "@"]
    template = "def before(): ...\nclass C:\n def broken(self):\n  {}\n def next(self):\n  before()\n"
    after = "def after():\n    before()\n"
    graph = codegraph.index_sources({f"m{n}.py": template.format(f) + after for n, f in enumerate(faults)})
    assert len(graph.diagnostics) == len(faults)
    for n, fault in enumerate(faults):
        callers = [hit.symbol.qualified_name for hit in graph.callers(f"m{n}.py::before")]
        assert callers == ["C.next", "after"], fault


def test_long_chains_are_indexed():
    source = "class B:\n    def add(self): return self\n    def end(self): ...\ndef f(): ...\n"
    source += "B()" + ".add()" * 500 + ".end()\n" + "total = " + " + ".join(["f()"] * 2000) + "\n"
    source += "truth = " + " or ".join(["f()"] * 2000) + "\ntotal.real, truth.real\n"
    graph = codegraph.index_sources({"a.py": source})
    assert not graph.diagnostics
    assert (len(graph.callers("B.end")), len(graph.callers("f"))) == (1, 4000)


@pytest.mark.parametrize(
    ("source", "signature"),
    [
        ("def f(\n    a,  # first\n\n    b=[\n  1,\n],\n): ...", "def f(a, b=[1])"),
        ("def f(a, \\\n      b): ...", "def f(a, b)"),
        ("f = 1 + \\\n    2", "f = 1 + 2"),
    ],
)
def test_a_signature_is_one_line_without_comments(source, signature):
    assert codegraph.index_sources({"a.py": source}).symbol("a.py::f").signature == signature
