"""Brings the store into line with a survey, inside one transaction.

A cold build is an update of an empty store. Only changed files are extracted; they and the files that
read something which changed are resolved again; and likewise for linking.
"""

from collections.abc import Generator, Iterator, Mapping
from contextlib import closing
from pathlib import Path
from typing import Any

import attrs
import msgspec

from codegraph.indexing.changes import Changes
from codegraph.indexing.configs import Configs, store_manifest
from codegraph.indexing.extraction import Source, extract_all
from codegraph.indexing.fingerprint import digest_of
from codegraph.indexing.languages import Languages
from codegraph.indexing.options import Options
from codegraph.indexing.progress import reported
from codegraph.indexing.repository import StoredRepository, decode_declarations
from codegraph.indexing.resolution import Resolvers
from codegraph.indexing.settings import graph_settings
from codegraph.indexing.survey import Content, Survey
from codegraph.indexing.text import content_digest
from codegraph.indexing.trees import Unreadable
from codegraph.plugin.facts import Declarations
from codegraph.plugin.language import Language
from codegraph.resolve import changed_reads, flow_read
from codegraph.resolve.records import FlowRow, is_stub, symbol_key
from codegraph.store.cache import donated_facts
from codegraph.store.ledger import Facts, Input, Ledger, stored_facts
from codegraph.store.writes import Writer, create_indexes

_decode = msgspec.msgpack.decode


@attrs.define
class Update:
    """One update. `cache_path` is the index's file, whose neighbours may hold facts that it needs."""

    survey: Survey
    ledger: Ledger
    languages: Languages
    configs: Configs
    options: Options
    cache_path: Path | None
    _writer: Writer = attrs.field(init=False)
    _old_facts: dict[str, int] = attrs.field(init=False, factory=dict)
    _new_facts: dict[str, int] = attrs.field(init=False, factory=dict)
    _failures: list[int] = attrs.field(init=False, factory=list)
    _old_flows: dict[str, set[FlowRow]] = attrs.field(init=False, factory=dict)

    def run(self) -> Changes:
        """Do the update, and say what changed."""
        self._writer = Writer(self.ledger.connection)
        self._store_notices()
        for path in [*self.survey.deleted, *self.survey.changed]:
            if known := self.survey.known.get(path):
                self._forget(path, known)
        self._store_manifests()
        present = self._present_languages()
        self._store_facts({**self._missing_stubs(present), **self.survey.changed})
        create_indexes(self.ledger.connection, "symbols", "diagnostics")
        resolved = self._resolve(present)
        self.ledger.retire([*self._old_facts.values(), *self._failures], self._new_facts.values())
        create_indexes(self.ledger.connection)
        self.ledger.advance()
        return self.survey.changes(resolved)

    def _store_notices(self) -> None:
        self.ledger.set("settings", digest_of(graph_settings(self.survey.settings)))
        if self.survey.notices is not None:
            self.ledger.set("notices", digest_of(self.survey.notices))
            self._writer.withdraw("discover")
            for notice in self.survey.notices:
                self._writer.report("discover", notice.file, [notice.message])

    def _forget(self, path: str, known: Input) -> None:
        self.ledger.put_input(path, None)
        self._writer.withdraw("read", path)
        if known.facts is not None:
            self._old_facts[path] = known.facts
            self._old_flows[path] = self._writer.remove_rows(path)
            self._writer.remove_file(path)
            self.ledger.unpublish(path, _decode(self.ledger.facts_part(known.facts, "published")))

    def _store_manifests(self) -> None:
        for path in [*self.survey.deleted, *self.survey.changed]:
            content = self.survey.changed.get(path)
            data = content.data if content and isinstance(content.data, bytes) else None
            for language in self.languages.of_manifest(path):
                self._writer.report("read", path, store_manifest(self.ledger, language, path, data))

    def _present_languages(self) -> list[Language]:
        paths = [*self.ledger.extracted(), *self.survey.changed]
        names = {
            each.name for path in paths if not is_stub(path) and (each := self.languages.of_source(path))
        }
        return [each for each in self.languages if each.name in names]

    def _missing_stubs(self, present: list[Language]) -> dict[str, Content]:
        """Stubs change only with their plugin, which starts a new index, so each is stored once."""
        stubs: dict[str, bytes] = {}
        for language in present:
            if not self.ledger.get(f"stubs {language.name}"):
                self.ledger.set(f"stubs {language.name}", 1)
                stubs.update(self.languages.stubs(language))
        return {path: Content("", content_digest(data), data) for path, data in stubs.items()}

    def _store_facts(self, contents: Mapping[str, Content]) -> None:
        sources: dict[int, Source] = {}
        for path, content in contents.items():
            self.ledger.put_input(path, Input(content.stamp, content.digest))
            if isinstance(content.data, Unreadable):
                self._writer.report("read", path, [f"skipped: {content.data.reason}"])
            elif is_stub(path) or self.languages.of_source(path):
                name = self.languages.of_file(path).name
                key = symbol_key(f"{self.languages.fingerprints[name]} {content.digest.hex()} {path}")
                sources[key] = Source(name, path, content.data)
        with closing(self._facts(sources)) as found:
            for key, facts in reported(found, "extract", len(sources), self.options.progress):
                self._adopt(sources[key].path, contents[sources[key].path], key, facts)

    def _facts(self, sources: Mapping[int, Source]) -> Generator[tuple[int, Facts]]:
        """Facts from this index, then from its neighbours, and only then from a parser."""
        missing = dict(sources)
        for key, facts in stored_facts(self.ledger.connection, missing):
            del missing[key]
            yield key, facts
        for key, facts in self._fresh_facts(missing):
            self.ledger.put_facts(key, facts)
            yield key, facts

    def _fresh_facts(self, missing: dict[int, Source]) -> Iterator[tuple[int, Facts]]:
        if self.cache_path and len(missing) > 1:
            for key, facts in donated_facts(self.cache_path, missing):
                del missing[key]
                yield key, facts
        keys = {source.path: key for key, source in missing.items()}
        workers, executor = self.options.worker_count, self.options.executor
        for path, facts in extract_all(list(missing.values()), self.languages.by_name, workers, executor):
            yield keys[path], facts

    def _adopt(self, path: str, content: Content, key: int, facts: Facts) -> None:
        self._writer.report("read", path, _decode(facts.problems))
        if not facts.declarations:
            self._failures.append(key)
            return
        self._new_facts[path] = key
        self.ledger.put_input(path, Input(content.stamp, content.digest, key))
        self.ledger.publish(path, _decode(facts.published))
        if not is_stub(path):
            language = self.languages.of_file(path).language_of(path)
            self._writer.add_file(path, language, content.digest, _decode(facts.symbols))

    def _resolve(self, present: list[Language]) -> list[str]:
        configs, reconfigured = self._configure(present)
        repository = StoredRepository(self.ledger, self.languages, configs)
        changed = self._changed_reads(repository)
        paths = {*self._new_facts, *self.ledger.readers(changed, linked=False), *self.ledger.failed_files()}
        if reconfigured:
            paths.update(
                path for path in repository.keys if self.languages.of_file(path).name in reconfigured
            )
        paths = {path for path in paths if not is_stub(path)}
        for path in paths - self._new_facts.keys():
            self._old_flows[path] = self._writer.remove_rows(path)
        progress = self.options.progress
        with Resolvers(repository, self.languages, self.options.worker_count) as resolvers:
            for path, rows in reported(resolvers.resolve(paths), "resolve", len(paths), progress):
                self._writer.add_rows(path, rows, linked=False)
                if self.survey.state:
                    self._old_flows.setdefault(path, set()).symmetric_difference_update(rows.flows)
            create_indexes(self.ledger.connection, "flows")
            changed.update(flow_read(slot) for flows in self._old_flows.values() for slot, _ in flows)
            stale = {*self.ledger.readers(changed, linked=True)}
            for path in stale:
                self._writer.remove_links(path)
            sites = self.ledger.open_sites({*paths, *stale})
            for path, rows in reported(resolvers.link(sites), "link", len(sites), progress):
                self._writer.add_rows(path, rows, linked=True)
        return sorted(paths)

    def _configure(self, present: list[Language]) -> tuple[dict[str, Any], set[str]]:
        """Each language's configuration, and the names of those for which it may have changed."""
        configs, reconfigured = {}, set()
        self._writer.withdraw("configure")
        for language in present:
            version = digest_of(self.ledger.manifests(language.name), graph_settings(self.survey.settings))
            if self.ledger.get(f"config {language.name}") != version:
                self.ledger.set(f"config {language.name}", version)
                reconfigured.add(language.name)
            configs[language.name], problems = self.configs.of(self.ledger, language, self.survey.settings)
            self._writer.report("configure", "", problems)
        return configs, reconfigured

    def _changed_reads(self, repository: StoredRepository) -> set[int]:
        changed: set[int] = set()
        if repository.keys.keys() <= self._new_facts.keys():
            return changed
        for path in {*self._old_facts, *self._new_facts}:
            changed |= changed_reads(
                path,
                self._declarations(self._old_facts.get(path)),
                self._declarations(self._new_facts.get(path)),
            )
        return changed

    def _declarations(self, key: int | None) -> Declarations | None:
        return None if key is None else decode_declarations(self.ledger.facts_part(key, "declarations"))
