"""How code outside the resolver hears of the sites that concern it. Frameworks are built on this."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Protocol

if TYPE_CHECKING:
    from codegraph.plugin.facts import Site, Uses
    from codegraph.plugin.language import Language
    from codegraph.resolve.engine.frame import Frame
    from codegraph.resolve.engine.program import Program
    from codegraph.resolve.engine.records import Resolution
    from codegraph.resolve.engine.values import Found


class Listener(Protocol):
    """Knows some outside names, and says which sites it wants to see.

    Each `match_` method gives tokens of the listener's own. The resolver memoises them with the site's
    edges, and hands them to the file's `FileListener` at every site that has any.
    """

    @property
    def results(self) -> Mapping[str, str]:
        """The type of what each outside function gives, by qualified name."""

    def knows(self, language: Language, name: str) -> bool:
        """Whether an outside name is known to exist."""

    def match_call(self, program: Program, language: Language, callee: Found) -> tuple[Any, ...]: ...

    def match_read(self, program: Program, language: Language, found: Found) -> tuple[Any, ...]: ...

    def match_untyped_call(self, language: Language, method: str) -> tuple[Any, ...]: ...

    def open_file(self, frame: Frame, uses: Uses, resolution: Resolution) -> FileListener: ...


class FileListener(Protocol):
    """Sees the matched sites of one file, and may add to its resolution."""

    def observe(self, site: Site, matches: tuple[Any, ...]) -> None: ...

    def finish(self) -> None:
        """Called once the file's edges are all written."""
