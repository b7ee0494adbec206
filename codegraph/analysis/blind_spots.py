"""What the graph cannot see in a repository: code that no plugin reads, and frameworks that have no rules."""

from collections.abc import Iterator, Mapping

import attrs

from codegraph.analysis.question import question
from codegraph.analysis.snapshot import Snapshot
from codegraph.analysis.tiers import outlined_files
from codegraph.display import Displayed
from codegraph.indexing.plugins.frameworks import is_within
from codegraph.model import EdgeKind


@attrs.frozen
class BlindSpots(Displayed):
    """`unread` counts the source files that no plugin reads, by extension, with the commonest first.

    `frameworks` are the web, RPC and ORM frameworks that production code imports and no rule knows.
    `installs` gives, for each unread extension of an optional language, the requirements to install.
    `outlined` counts the files of each language of the outline tier. Every other language is resolved.
    """

    unread: Mapping[str, int]
    frameworks: tuple[str, ...] = ()
    installs: Mapping[str, tuple[str, ...]] = attrs.field(factory=dict)
    outlined: Mapping[str, int] = attrs.field(factory=dict)

    @property
    def remarks(self) -> list[str]:
        """The same in sentences. There are none if nothing is known to be missing."""
        files = ", ".join(f"{count:,} {extension}" for extension, count in self.unread.items())
        outlined = ", ".join(f"{count:,} {language}" for language, count in self.outlined.items())
        requirements = dict.fromkeys(f'"{each}"' for needed in self.installs.values() for each in needed)
        said = {
            "Source files that no plugin reads, so their calls are not seen": files,
            "Files of the outline tier, which have symbols but whose calls are not resolved": outlined,
            "Frameworks with no rules, so their routes and queries are not seen": ", ".join(self.frameworks),
        }
        remarks = [f"{lack}: {names}." for lack, names in said.items() if names]
        if requirements:
            command = " ".join(["pip install", *requirements])
            remarks.insert(1, f"To read {', '.join(self.installs)} files, add their extras with: {command}")
        return remarks


@question()
def blind_spots(graph: Snapshot) -> BlindSpots:
    """The source files that no plugin reads, and the imported frameworks that have no rules."""
    counts, installs = graph.index.unread()
    frameworks = tuple(sorted(set(_frameworks_without_rules(graph))))
    return BlindSpots(counts, frameworks, installs, outlined_files(graph))


def _frameworks_without_rules(graph: Snapshot) -> Iterator[str]:
    imported = graph.store.external_names(kind=[EdgeKind.IMPORTS])
    for language, module, name in graph.index.frameworks_without_rules():
        keys = [key for key, each in imported.items() if is_within(each, module)]
        importers = graph.store.load(link.file for link in graph.store.links(target=keys)) if keys else {}
        if any(
            graph.language(each.file).space == language for each in importers.values() if not each.is_test
        ):
            yield name
