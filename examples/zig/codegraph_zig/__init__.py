"""Zig for codegraph. Every process that indexes imports this module, so it loads no frontend or grammar."""

from collections.abc import Callable

from codegraph.plugin import (
    File,
    FileFacts,
    Language,
    Layout,
    Location,
    Outside,
    Rules,
    Selection,
    hookimpl,
    join_path,
)


class Zig(Language):
    """Zig, with imports by relative path."""

    name = "zig"
    api_version = 2
    extensions = (".zig",)
    grammars = ("tree-sitter-zig",)
    rules = Rules(explicit_receiver=True)

    def extract(self, path: str, source: bytes) -> FileFacts:
        from codegraph_zig.frontend import extract

        return extract(path, source)

    def locate(self, specifier: str, folder: str, layout: Layout) -> Location | None:
        if not specifier.endswith(".zig"):
            return Outside(specifier)
        return File(path) if layout.has_file(path := join_path(folder, specifier)) else None

    def test_commands(self, tests: Selection, config: None) -> list[list[str]]:
        filters: dict[str, list[str]] = {}
        for test in tests:
            filters.setdefault(test.file, []).extend(["--test-filter", test.name])
        return [["zig", "test", f"./{file}", *flags] for file, flags in filters.items()]


@hookimpl
def register_languages(register: Callable[[Language], None]) -> None:
    register(Zig())
