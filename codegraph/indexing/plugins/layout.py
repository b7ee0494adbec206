"""The stored repository as a language's hooks see it outside resolution."""

from typing import Any

import attrs

from codegraph.ids import is_stub
from codegraph.indexing.plugins.hooks import describe
from codegraph.plugin.facts import folder_key, package_key
from codegraph.plugin.language import File, Language, Location, Package
from codegraph.store.ledger import Ledger


@attrs.frozen
class StoredLayout:
    """A `Layout` that reads the ledger."""

    _ledger: Ledger
    config: Any

    def has_file(self, path: str) -> bool:
        known = self._ledger.inputs([path]).get(path)
        return known is not None and known.facts is not None

    def has_package(self, name: str) -> bool:
        return any(self._ledger.publishers(key) for key in (package_key(name), folder_key(name)))

    def files(self, location: Location | None) -> list[str]:
        """The indexed files that make up a module."""
        paths = []
        if isinstance(location, File) and self.has_file(location.path):
            paths = [location.path]
        elif isinstance(location, Package):
            paths = self._ledger.publishers(package_key(location.name))
        return [path for path in paths if not is_stub(path)]


def prelude_problems(language: Language, layout: StoredLayout) -> list[str]:
    """Why a language's prelude cannot be found, which would leave every built-in name undefined."""
    if not (prelude := language.rules.prelude):
        return []
    try:
        found = language.locate(prelude, "", layout)
    except Exception as error:
        return [f"{language.name} failed to locate its prelude {prelude!r}: {describe(error)}"]
    if (isinstance(found, File) and layout.has_file(found.path)) or (
        isinstance(found, Package) and layout.has_package(found.name)
    ):
        return []
    return [
        f"{language.name} cannot find its prelude {prelude!r}: locate gave {found}, which is no indexed stub"
    ]
