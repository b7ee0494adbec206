"""The stored repository as a language's hooks see it outside resolution."""

from typing import Any

import attrs

from codegraph.plugin.facts import folder_key, package_key
from codegraph.resolve.records import symbol_key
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
        return any(self._ledger.published(symbol_key(key)) for key in (package_key(name), folder_key(name)))
