"""Finds the files that an edit to a resource concerns although they never read it.

A `.proto` file may declare a method that some file has called all along. Recording each call's name as a
read would double the ledger, so the files are searched when such a name comes.
"""

from collections import defaultdict
from collections.abc import Mapping

from codegraph.indexing.plugins.languages import Languages
from codegraph.indexing.workers.client import Failure
from codegraph.indexing.workers.resolution import Resolvers
from codegraph.indexing.workers.session import decode_uses
from codegraph.store.ledger import Ledger


class DeclaredNames:
    """Remembers the names that resources declare as `resolvers` see them, before they change."""

    def __init__(self, ledger: Ledger, languages: Languages, resolvers: Resolvers) -> None:
        self._ledger = ledger
        by_language = defaultdict(list)
        for path in ledger.extracted():
            by_language[languages.of_file(path).name].append(path)
        self._groups = {paths[0]: paths for paths in by_language.values()}
        self._before = self._names(resolvers)

    def users_of_new(self, resolvers: Resolvers) -> set[str]:
        """The files with a site whose name is now declared, and was not. If a rule fails, all are."""
        found: set[str] = set()
        for first, now in self._names(resolvers).items():
            before, paths = self._before[first], self._groups[first]
            if isinstance(before, Failure) or isinstance(now, Failure):
                found.update(paths)
            elif new := now - before:
                found.update(path for path in paths if self._has_any(path, new))
        return found

    def _names(self, resolvers: Resolvers) -> Mapping[str, set[str] | Failure]:
        return dict(resolvers.ask("declared_names", dict.fromkeys(self._groups, ())))

    def _has_any(self, path: str, names: set[str]) -> bool:
        uses, _ = self._ledger.uses_and_declarations(path)
        return not names.isdisjoint([site.name for site in decode_uses(uses).sites])
