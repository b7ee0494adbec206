"""A language that is known by its grammar and a tags query alone."""

import importlib
from typing import ClassVar

from codegraph.plugin import FileFacts, Language, Layout, Tier


class Outline(Language):
    """Set `name`, `extensions` and `grammars`. The first of `grammars` parses the files."""

    api_version = 2
    tier = Tier.OUTLINE
    private: ClassVar[str] = r"\bprivate\b"
    """A pattern for the text up to a name's end that keeps the symbol from being exported."""

    @property
    def grammar_module(self) -> str:
        """The module whose `language()` gives the grammar."""
        return self.grammars[0].replace("-", "_")

    def tags(self) -> str:
        """The tags query. By default, the one in the grammar's wheel."""
        return str(importlib.import_module(self.grammar_module).TAGS_QUERY)

    def extract(self, path: str, source: bytes) -> FileFacts:
        from codegraph_outline.tags import extract

        return extract(self, path, source)

    def locate(self, specifier: str, folder: str, layout: Layout) -> None:
        return None
