"""The stored repository as a language's hooks see it outside resolution."""

from typing import Any

import attrs

from codegraph.ids import is_stub
from codegraph.plugin.facts import folder_key, package_key
from codegraph.plugin.language import File, Location, Package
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
