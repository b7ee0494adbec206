"""C# as the core sees it: its rules, and where a namespace's name leads."""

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
    extension_name,
    packaged_stubs,
    plain,
)
from codegraph_csharp import modules, names
from codegraph_csharp.names import method_name, unnamed

if TYPE_CHECKING:
    from tree_sitter import Node

    from codegraph.plugin.checks import Checks
    from codegraph.plugin.typesystems import TypeSystem
    from codegraph_csharp.projects import Solution


class CSharp(Language):
    """C#, up to version 14."""

    name = "csharp"
    api_version = 2
    extensions = (".cs",)
    grammars = ("tree-sitter-c-sharp",)
    manifests = ("*.csproj", "*.sln", "*.slnx", "Directory.Build.props", "Directory.Build.targets")
    dependency_folders = ("obj/project.assets.json",)
    rules = Rules(
        prelude=names.PRELUDE,
        root_type="Object",
        tuple_type="ValueTuple",
        null_types=frozenset({names.NULL}),
        constructors=(names.CONSTRUCTOR,),
        call_member=names.CALL,
        typed_externals=True,
        compilation_imports=True,
        projections={
            names.ELEMENT: Projection((method_name("GetEnumerator"), "Current")),
            names.AWAITED: Projection((method_name("GetAwaiter"), method_name("GetResult"))),
            names.TARGET: Projection((unnamed(names.TARGET),)),
            names.NULLABLE: Projection((unnamed(names.NULLABLE),), keep=True),
            names.UNWRAPPED: Projection((unnamed(names.UNWRAPPED),), keep=True),
        },
    )

    def type_system(self) -> "TypeSystem":
        from codegraph_csharp.typesystem import CSharpTypes

        return CSharpTypes()

    def checks(self) -> "Checks":
        from codegraph_csharp.checks import CSharpChecks

        return CSharpChecks()

    def extract(self, path: str, source: bytes) -> FileFacts:
        from codegraph_csharp.frontend import extract

        return extract(path, source)

    def parse(self, source: bytes, extension: str) -> "Node":
        from codegraph_csharp.frontend import parse_csharp

        return parse_csharp(source)

    def locate(self, specifier: str, folder: str, layout: Layout) -> Location | None:
        return modules.locate(specifier, layout)

    def locate_inside(self, module: File | Package, name: str, layout: Layout) -> Location | None:
        return modules.locate_inside(module, name, layout)

    def stubs(self) -> Mapping[str, bytes]:
        return packaged_stubs(__package__, names.STUBS)

    def read_manifest(self, path: str, text: str) -> Any:
        from codegraph_csharp.projects import read_manifest, read_sln

        return read_sln(text) if path.endswith(".sln") else read_manifest(text)

    def configure(self, manifests: Mapping[str, Any], settings: Mapping[str, Any]) -> "Solution":
        from codegraph_csharp.projects import Solution

        return Solution(manifests)

    def choose(
        self, importer: Candidate, candidates: Sequence[Candidate], config: "Solution"
    ) -> tuple[Sequence[Candidate], Sequence[Candidate]]:
        return config.visible(importer.path, candidates), ()

    def compilation_of(self, file: Candidate, config: "Solution") -> str:
        return config.project_of(file.path)

    def implicit_imports(self, compilation: str, config: "Solution") -> Sequence[str]:
        return [each for namespace in config.usings(compilation) for each in modules.halves(namespace)]

    def may_export(self, name: str) -> bool:
        # A namespace holds types, whose names start with a capital by convention, and extension methods.
        text = plain(name)
        return text[:1].isupper() and name not in (method_name(text), extension_name(text))

    def test_commands(self, tests: Selection, config: "Solution") -> list[list[str]]:
        from codegraph_csharp.runners import test_commands

        return test_commands(tests, config)
