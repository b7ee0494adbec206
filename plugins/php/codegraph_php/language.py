"""PHP as the core sees it: its rules, and where a qualified name leads."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from codegraph.plugin import (
    Candidate,
    FileFacts,
    Language,
    Layout,
    Location,
    Projection,
    Rules,
    Selection,
    grammar,
    packaged_stubs,
    parse,
)
from codegraph.plugin.terms import Operation
from codegraph_php import modules
from codegraph_php.names import AGGREGATE, ARRAY, CONSTRUCTOR, CURRENT, NULL, PRELUDE, STUBS, method_name

if TYPE_CHECKING:
    from tree_sitter import Node

    from codegraph.plugin.checks import Checks
    from codegraph.plugin.typesystems import TypeSystem


class Php(Language):
    """PHP, up to version 8.4."""

    name = "php"
    api_version = 2
    extensions = (".php", ".phtml")
    interpreters = ("php",)
    grammars = ("tree-sitter-php",)
    manifests = (modules.COMPOSER,)
    dependency_folders = ("vendor/composer/ClassLoader.php",)
    rules = Rules(
        prelude=PRELUDE,
        tuple_type=ARRAY,
        null_types=frozenset({NULL}),
        constructors=(CONSTRUCTOR,),
        call_member=method_name("__invoke"),
        projections={
            CURRENT: Projection((method_name("current"),)),
            AGGREGATE: Projection((method_name("getIterator"), method_name("current"))),
            Operation.INDEX: Projection((method_name("offsetGet"),)),
        },
    )

    def type_system(self) -> "TypeSystem":
        from codegraph_php.typesystem import PhpTypes

        return PhpTypes()

    def checks(self) -> "Checks":
        from codegraph_php.checks import PhpChecks

        return PhpChecks()

    def extract(self, path: str, source: bytes) -> FileFacts:
        from codegraph_php.frontend import extract

        return extract(path, source, self.parse(source, ""))

    def parse(self, source: bytes, extension: str) -> "Node":
        # The grammar takes `<?xml` in a template for a short opening tag.
        return parse(grammar("tree_sitter_php", "language_php"), source.replace(b"<?xml", b"< xml"))

    def locate(self, specifier: str, folder: str, layout: Layout) -> Location | None:
        return modules.locate(specifier, folder, layout)

    def stubs(self) -> Mapping[str, bytes]:
        return packaged_stubs(__package__, STUBS)

    def read_manifest(self, path: str, text: str) -> Any:
        return modules.read_manifest(text)

    def configure(self, manifests: Mapping[str, Any], settings: Mapping[str, Any]) -> modules.Composer:
        return modules.Composer(manifests)

    def choose(
        self, importer: Candidate, candidates: Sequence[Candidate], config: modules.Composer
    ) -> tuple[Sequence[Candidate], Sequence[Candidate]]:
        nearest = config.nearest(importer.path, candidates) if len(candidates) > 1 else candidates
        return (nearest, ()) if len(nearest) == 1 else ((), nearest)

    def test_commands(self, tests: Selection, config: modules.Composer) -> list[list[str]]:
        from codegraph_php.runners import test_commands

        return test_commands(tests, config)
