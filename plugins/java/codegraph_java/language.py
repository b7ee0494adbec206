"""Java as the core sees it: its rules, and where a package's name leads."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from codegraph.plugin import (
    Candidate,
    File,
    FileFacts,
    Language,
    Layout,
    Location,
    Package,
    Projection,
    Rules,
    Selection,
    grammar,
    packaged_stubs,
    parse,
    plain,
)
from codegraph.plugin.terms import Operation
from codegraph_java import modules, runners
from codegraph_java.names import CONSTRUCTOR, ELEMENT, NULL, PRELUDE, STUBS, method_name

if TYPE_CHECKING:
    from tree_sitter import Node

    from codegraph.plugin.checks import Checks
    from codegraph.plugin.typesystems import TypeSystem


class Java(Language):
    """Java, up to version 25."""

    name = "java"
    api_version = 2
    extensions = (".java",)
    grammars = ("tree-sitter-java",)
    manifests = modules.MANIFESTS
    rules = Rules(
        prelude=PRELUDE,
        root_type="Object",
        null_types=frozenset({NULL}),
        constructors=(CONSTRUCTOR,),
        typed_externals=True,
        projections={
            ELEMENT: Projection((method_name("iterator"), method_name("next"))),
            Operation.INDEX: Projection((method_name("get"),)),
        },
    )

    def type_system(self) -> "TypeSystem":
        from codegraph_java.typesystem import JAVA_TYPES

        return JAVA_TYPES

    def checks(self) -> "Checks":
        from codegraph_java.checks import JavaChecks

        return JavaChecks()

    def extract(self, path: str, source: bytes) -> FileFacts:
        from codegraph_java.frontend import extract

        return extract(path, source)

    def parse(self, source: bytes, extension: str) -> "Node":
        return parse(grammar("tree_sitter_java"), source)

    def locate(self, specifier: str, folder: str, layout: Layout) -> Location | None:
        return modules.locate(specifier, layout)

    def locate_inside(self, module: File | Package, name: str, layout: Layout) -> Location | None:
        if isinstance(module, Package) and layout.has_package(inner := f"{module.name}.{plain(name)}"):
            return Package(inner)
        return None

    def stubs(self) -> Mapping[str, bytes]:
        return packaged_stubs(__package__, STUBS)

    def read_manifest(self, path: str, text: str) -> Any:
        return modules.read_manifest(path, text)

    def configure(self, manifests: Mapping[str, Any], settings: Mapping[str, Any]) -> modules.Build:
        return modules.Build(manifests)

    def choose(
        self, importer: Candidate, candidates: Sequence[Candidate], config: modules.Build
    ) -> tuple[Sequence[Candidate], Sequence[Candidate]]:
        nearest = config.nearest(importer.path, candidates) if len(candidates) > 1 else candidates
        return (nearest, ()) if len(nearest) == 1 else ((), nearest)

    def may_export(self, name: str) -> bool:
        # A package holds only types, and by convention their names start with a capital.
        return name[:1].isupper() and name != method_name(plain(name))

    def test_commands(self, tests: Selection, config: modules.Build) -> list[list[str]]:
        return runners.test_commands(tests, config)
