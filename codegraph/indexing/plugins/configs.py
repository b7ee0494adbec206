"""Manifests and settings, turned into each language's configuration."""

from collections.abc import Mapping
from typing import Any

import msgspec

from codegraph.indexing.files.text import decode
from codegraph.indexing.plugins.fingerprint import digest_of
from codegraph.indexing.plugins.hooks import describe
from codegraph.indexing.settings import graph_settings
from codegraph.plugin.language import Language
from codegraph.store.ledger import Ledger


def store_manifest(ledger: Ledger, language: Language, path: str, data: bytes | None) -> list[str]:
    """Keep what a language reads from a manifest, or with None forget it. Returns any problem."""
    encoded, problems = None, []
    if data is not None:
        try:
            encoded = msgspec.json.encode(language.read_manifest(path, decode(data)))
        except Exception as error:
            problems.append(f"a broken manifest, so it is not used: {describe(error)}")
    ledger.put_manifest(language.name, path, encoded)
    return problems


def note_version(ledger: Ledger, language: Language, settings: Mapping[str, Any]) -> bool:
    """Record a digest of what configures a language, and say whether it is a new one."""
    version = digest_of(ledger.manifests(language.name), graph_settings(settings))
    if ledger.get(f"config {language.name}") == version:
        return False
    ledger.set(f"config {language.name}", version)
    return True


class Configs:
    """What `Language.configure` returns for the stored manifests, kept while they stay the same."""

    def __init__(self) -> None:
        self._made: dict[str, tuple[str, Any, list[str]]] = {}

    def of(self, ledger: Ledger, language: Language, settings: Mapping[str, Any]) -> tuple[Any, list[str]]:
        """A language's configuration, and any problem. If it fails, that of an empty repository stands in."""
        version = ledger.get(f"config {language.name}")
        made = self._made.get(language.name)
        if made is None or made[0] != version:
            manifests = ledger.manifests(language.name)
            try:
                made = version, language.configure(manifests, settings), []
            except Exception as error:
                problem = f"{language.name} cannot use the manifests and settings: {describe(error)}"
                made = version, _default(language), [problem]
            self._made[language.name] = made
        return made[1:]


def _default(language: Language) -> Any:
    try:
        return language.configure({}, {})
    except Exception:
        return None
