"""Python as the core sees it. Importing this loads neither the frontend nor the grammar."""

import importlib.util
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from codegraph.plugin import (
    File,
    FileFacts,
    Language,
    Layout,
    Location,
    MemberOrder,
    Package,
    Projection,
    Rules,
    Selection,
    grammar,
    packaged_stubs,
    parse,
)
from codegraph_python import commands, installed, manifests, modules

if TYPE_CHECKING:
    from tree_sitter import Node

    from codegraph.plugin.checks import Checks
    from codegraph.plugin.typesystems import TypeSystem

_ITERATION = Projection(("__iter__", "__next__"))
# What a generator returns has no attribute at run time, so the `typing` stub gives it one.
_AWAITING = ("__await__", "__returned__")


class Python(Language):
    """Python 3, resolved as a type checker would, with no interpreter and no installed packages."""

    name = "python"
    api_version = 2
    extensions = (".py", ".pyi")
    file_names = ("SConstruct", "SConscript")
    interpreters = ("python", "pythonw", "pypy", "uv")
    settings = ("python_path",)
    grammars = ("tree-sitter-python",)
    manifests = ("pyproject.toml", "setup.cfg", "setup.py", "pytest.ini", "tox.ini")
    dependency_folders = (
        "*/pyvenv.cfg",
        "*/conda-meta/history",
        "site-packages/*",
        "dist-packages/*",
        "__pypackages__/*",
        ".eggs/*",
    )
    rules = Rules(
        prelude="builtins",
        root_type="object",
        function_type="function",
        tuple_type="tuple",
        null_types=frozenset({"NoneType"}),
        constructors=("__init__", "__new__"),
        call_member="__call__",
        calling_constructs=True,
        member_order=MemberOrder.C3,
        explicit_receiver=True,
        structural_interfaces=True,
        projections={
            "item": _ITERATION,
            "index": Projection(("__getitem__",)),
            "iterate": _ITERATION,
            "async iterate": Projection(("__aiter__", "__anext__", *_AWAITING)),
            "await": Projection(_AWAITING),
            "enter": Projection(("__enter__",)),
            "async enter": Projection(("__aenter__", *_AWAITING)),
        },
    )

    def type_system(self) -> "TypeSystem":
        from codegraph_python.typesystem import PythonTypes

        return PythonTypes()

    def checks(self) -> "Checks":
        from codegraph_python.checks import PythonChecks

        return PythonChecks()

    def extract(self, path: str, source: bytes) -> FileFacts:
        from codegraph_python.frontend import extract

        return extract(path, source)

    def decode(self, data: bytes) -> str:
        return importlib.util.decode_source(data)

    def parse(self, source: bytes, extension: str) -> "Node":
        return parse(grammar("tree_sitter_python"), source)

    def locate(self, specifier: str, folder: str, layout: Layout) -> Location | None:
        return modules.locate(specifier, folder, layout)

    def locate_inside(self, module: File | Package, name: str, layout: Layout) -> Location | None:
        return modules.locate_inside(module, name, layout)

    def stubs(self) -> Mapping[str, bytes]:
        return packaged_stubs(__package__, modules.STUBS)

    def read_manifest(self, path: str, text: str) -> Any:
        return manifests.read(path, text)

    def configure(self, manifests: Mapping[str, Any], settings: Mapping[str, Any]) -> modules.Project:
        return modules.Project.of(manifests, settings)

    def wildcard_takes(self, name: str) -> bool:
        return not name.startswith("_")

    def entry_points(self, layout: Layout) -> Iterable[tuple[str, str]]:
        return modules.entry_points(layout)

    def find_installed(self, name: str) -> tuple[Path, Sequence[str]] | None:
        return installed.find_installed(name)

    def test_commands(self, tests: Selection, config: Any) -> list[list[str]]:
        return commands.test_commands(tests)
