"""Kotlin as the core sees it: Java's module space, with its own prelude and rules for calls."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

import attrs

from codegraph.plugin import Breadth, Candidate, FileFacts, Layout, Location, Selection, packaged_stubs
from codegraph_java.language import Java
from codegraph_java.modules import Build
from codegraph_java.names import method_name
from codegraph_kotlin import modules

if TYPE_CHECKING:
    from tree_sitter import Node

    from codegraph.plugin.checks import Checks
    from codegraph.plugin.typesystems import TypeSystem


class Kotlin(Java):
    """Kotlin, up to version 2.3. Its projects are Maven's and Gradle's, as Java's are."""

    name = "kotlin"
    extensions = (".kt",)
    file_names = ("*.main.kts",)
    grammars = ("tree-sitter-kotlin",)
    module_space = "java"
    rules = attrs.evolve(
        Java.rules, prelude=modules.PRELUDE, call_member=method_name("invoke"), calling_constructs=True
    )

    def type_system(self) -> "TypeSystem":
        from codegraph_kotlin.typesystem import KotlinTypes

        return KotlinTypes()

    def checks(self) -> "Checks":
        from codegraph_kotlin.checks import KotlinChecks

        return KotlinChecks()

    def extract(self, path: str, source: bytes) -> FileFacts:
        from codegraph_kotlin.frontend import extract

        return extract(path, source)

    def parse(self, source: bytes, extension: str) -> "Node":
        from codegraph_kotlin.frontend.parsing import parse_kotlin

        return parse_kotlin(source).root

    def locate(self, specifier: str, folder: str, layout: Layout) -> Location | None:
        return modules.locate(specifier, layout)

    def stubs(self) -> Mapping[str, bytes]:
        return packaged_stubs(__package__, modules.STUBS)

    def choose(
        self, importer: Candidate, candidates: Sequence[Candidate], config: Build
    ) -> tuple[Sequence[Candidate], Sequence[Candidate]]:
        return modules.visible(importer, candidates, config) if len(candidates) > 1 else candidates, ()

    def may_export(self, name: str) -> bool:
        return True

    def test_commands(self, tests: Selection, config: Build) -> list[list[str]]:
        # A folder need not be named after its package, so it selects nothing.
        breadth = Breadth.FILES if tests.breadth is Breadth.FOLDERS else tests.breadth
        commands = super().test_commands(Selection(tests, tests.read, breadth), config)
        # Common tests have no task of their own. Each target runs them.
        tasks = {"commonTest": "jvmTest", ":commonTest": ":jvmTest"}
        return [[tasks.get(word, word) for word in command] for command in commands]
