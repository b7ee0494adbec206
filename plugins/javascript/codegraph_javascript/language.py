"""The `Language` for JavaScript and TypeScript. Importing it loads no grammar."""

import posixpath
from collections.abc import Iterable, Mapping, Sequence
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
    extract_regions,
    packaged_stubs,
    plain,
)
from codegraph_javascript import commands, manifests, modules, names

if TYPE_CHECKING:
    from tree_sitter import Node

    from codegraph.plugin.checks import Checks
    from codegraph.plugin.typesystems import TypeSystem


class JavaScript(Language):
    """JavaScript and TypeScript, with JSX, as ES modules, CommonJS or scripts."""

    name = "javascript"
    api_version = 2
    extensions = names.JAVASCRIPT + names.TYPESCRIPT
    file_names = ("Jakefile",)
    interpreters = ("node", "nodejs", "bun", "deno", "zx")
    grammars = ("tree-sitter-javascript", "tree-sitter-typescript")
    manifests = manifests.FILES
    dependency_folders = ("node_modules", "bower_components", ".yarn")
    whole_exports = (names.DEFAULT, names.COMMONJS)
    rules = Rules(
        prelude=names.PRELUDE,
        root_type="Object",
        function_type="Function",
        tuple_type="Array",
        null_types=frozenset({"undefined"}),
        constructors=("constructor",),
        call_member=names.CALL,
        projections={
            "item": Projection((names.INDEX,)),
            "index": Projection((names.INDEX,)),
            "iterate": Projection(("[Symbol.iterator]", "next", "value")),
            "iterate_async": Projection(("[Symbol.asyncIterator]", "next", "[awaited]", "value")),
            "await": Projection(("[awaited]",), keep=True),
        },
    )

    def type_system(self) -> "TypeSystem":
        from codegraph_javascript.typesystem import JavaScriptTypes

        return JavaScriptTypes()

    def checks(self) -> "Checks":
        from codegraph_javascript.checks import JavaScriptChecks

        return JavaScriptChecks()

    def extract(self, path: str, source: bytes) -> FileFacts:
        extension = posixpath.splitext(path)[1].lower()
        if b"@Component(" in source and b"@angular/core" in source:
            from codegraph_javascript.templates.angular import with_inline_templates

            text = source.decode()
            return extract_regions(self, path, with_inline_templates(text, extension), text)
        return self.extract_dialect(path, source, extension)

    def extract_dialect(self, path: str, source: bytes, extension: str) -> FileFacts:
        from codegraph_javascript.frontend import extract

        return extract(path, source, extension)

    def parse(self, source: bytes, extension: str) -> "Node":
        from codegraph_javascript.frontend.parsing import parse_file

        return parse_file(source, extension)

    def locate(self, specifier: str, folder: str, layout: Layout) -> Location | None:
        return modules.locate(specifier, folder, layout)

    def stubs(self) -> Mapping[str, bytes]:
        return packaged_stubs(__package__, names.STUBS)

    def read_manifest(self, path: str, text: str) -> Any:
        return manifests.read_manifest(path, text)

    def configure(self, found: Mapping[str, Any], settings: Mapping[str, Any]) -> Any:
        return manifests.configure(found)

    def choose(
        self, importer: Candidate, candidates: Sequence[Candidate], config: Any
    ) -> tuple[Sequence[Candidate], Sequence[Candidate]]:
        """A script sees the global names of its own package. Of several, it means the nearest."""
        package = config.package_of(posixpath.dirname(importer.path))
        visible = [each for each in candidates if config.package_of(posixpath.dirname(each.path)) == package]
        nearness = [len(posixpath.commonpath([importer.path, each.path])) for each in visible]
        nearest = [each for each, near in zip(visible, nearness, strict=True) if near == max(nearness)]
        return nearest, [each for each in visible if each not in nearest]

    def wildcard_takes(self, name: str) -> bool:
        return plain(name) not in ("", "default")

    def language_of(self, path: str) -> str:
        return "typescript" if path.lower().endswith(names.TYPESCRIPT) else "javascript"

    def entry_points(self, layout: Layout) -> Iterable[tuple[str, str]]:
        return modules.entry_points(layout)

    def test_commands(self, tests: Selection, config: Any) -> list[list[str]]:
        return commands.test_commands(tests, config)
