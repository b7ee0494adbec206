"""What the graph cannot see in a repository: code that no plugin reads, and frameworks that have no rules."""

from collections.abc import Mapping

import attrs

from codegraph.analysis.question import question
from codegraph.analysis.snapshot import Snapshot
from codegraph.display import Displayed


@attrs.frozen
class BlindSpots(Displayed):
    """`unread` counts the source files that no plugin reads, by extension, with the commonest first.

    `frameworks` are the web, RPC and ORM frameworks that production code imports and no rule knows.
    """

    unread: Mapping[str, int]
    frameworks: tuple[str, ...] = ()

    @property
    def remarks(self) -> list[str]:
        """The same in sentences. There are none if nothing is known to be missing."""
        files = ", ".join(f"{count:,} {extension}" for extension, count in self.unread.items())
        said = {
            "Source files that no plugin reads, so their calls are not seen": files,
            "Frameworks with no rules, so their routes and queries are not seen": ", ".join(self.frameworks),
        }
        return [f"{lack}: {names}." for lack, names in said.items() if names]


@question()
def blind_spots(graph: Snapshot) -> BlindSpots:
    """The source files that no plugin reads, and the imported frameworks that have no rules."""
    return BlindSpots(graph.index.unread())
