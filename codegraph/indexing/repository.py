"""The stored facts as the resolver sees them: through the ledger, or as a snapshot for a worker."""

import functools
from collections.abc import Mapping, Sequence
from typing import Any

import msgspec

from codegraph.indexing.languages import Languages
from codegraph.plugin.facts import Declarations
from codegraph.plugin.language import Language
from codegraph.resolve.records import symbol_key
from codegraph.store.ledger import Ledger

decode_declarations = msgspec.msgpack.Decoder(Declarations).decode


class StoredRepository:
    """A `Repository` that reads the ledger as needed. It is valid while the ledger's facts stand still."""

    def __init__(self, ledger: Ledger, languages: Languages, configs: Mapping[str, Any]) -> None:
        self.ledger, self._languages, self._configs = ledger, languages, configs
        self._decoded: dict[str, Declarations] = {}

    @functools.cached_property
    def keys(self) -> Mapping[str, int]:
        """The key of each file's facts."""
        return self.ledger.extracted()

    def has_file(self, path: str) -> bool:
        return path in self.keys

    def declarations(self, path: str) -> Declarations:
        if path not in self._decoded:
            self._decoded[path] = decode_declarations(self._encoded(path))
        return self._decoded[path]

    def publishers(self, key: str) -> Sequence[str]:
        return self.ledger.publishers(key)

    def language(self, path: str) -> Language:
        return self._languages.of_file(path)

    def config(self, language: Language) -> Any:
        return self._configs.get(language.name)

    def snapshot(self) -> "Snapshot":
        """All of it, detached from the database."""
        files = {path: (self.language(path), self._encoded(path)) for path in self.keys}
        return Snapshot(files, self.ledger.all_publishers(), self._configs)

    def _encoded(self, path: str) -> bytes:
        return self.ledger.facts_part(self.keys[path], "declarations")


class Snapshot:
    """A `Repository` that can be pickled. It decodes a file's declarations when they are first read."""

    def __init__(
        self,
        files: Mapping[str, tuple[Language, bytes]],
        publishers: Mapping[int, Sequence[str]],
        configs: Mapping[str, Any],
    ) -> None:
        self._files, self._publishers, self._configs = files, publishers, configs
        self._decoded: dict[str, Declarations] = {}

    def has_file(self, path: str) -> bool:
        return path in self._files

    def declarations(self, path: str) -> Declarations:
        if path not in self._decoded:
            self._decoded[path] = decode_declarations(self._files[path][1])
        return self._decoded[path]

    def publishers(self, key: str) -> Sequence[str]:
        return self._publishers.get(symbol_key(key), ())

    def language(self, path: str) -> Language:
        return self._files[path][0]

    def config(self, language: Language) -> Any:
        return self._configs.get(language.name)
