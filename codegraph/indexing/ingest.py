"""The first half of an update: changed files become stored facts, symbols and manifests.

Facts depend on a file's path, its bytes and its plugin alone. So they are taken from this index's past,
or from a neighbouring index, before any parser runs.
"""

from collections.abc import Iterator, Mapping
from pathlib import Path

import msgspec

from codegraph.ids import is_stub, symbol_key
from codegraph.indexing.diff import Content, Diff
from codegraph.indexing.files.file_types import can_mention, is_our_own
from codegraph.indexing.files.text import content_digest, decode
from codegraph.indexing.files.tree import Unreadable
from codegraph.indexing.options import Options
from codegraph.indexing.plugins.configs import store_manifest
from codegraph.indexing.plugins.languages import Languages
from codegraph.indexing.preview import Preview
from codegraph.indexing.progress import reported
from codegraph.indexing.workers.client import Failure
from codegraph.indexing.workers.extraction import SourceFile, extract_all
from codegraph.indexing.workers.pool import Workers
from codegraph.indexing.workers.session import FactKeys
from codegraph.store.cache import shared_facts
from codegraph.store.ledger import Facts, Input, Ledger, stored_facts
from codegraph.store.resources import ResourceStore
from codegraph.store.texts import Texts
from codegraph.store.writes import Writer, create_indexes

_decode = msgspec.msgpack.decode
_stub_facts: dict[int, Facts] = {}
"""Every index needs the same stubs, and in a small one they are most of the work."""


class Ingester:
    """Once run, `old_facts` and `new_facts` have the keys of the facts that went and came, by path.

    `interrupted` has the cause for each file whose failure was not its own doing.
    """

    def __init__(
        self,
        ledger: Ledger,
        languages: Languages,
        options: Options,
        workers: Workers,
        cache_path: Path | None,
    ) -> None:
        self._ledger, self._languages, self._options = ledger, languages, options
        self._workers, self._cache_path = workers, cache_path
        self._writer, self._texts = Writer(ledger.connection), Texts(ledger.connection)
        self._resources = ResourceStore(ledger.connection)
        self._failures: list[int] = []
        self.old_facts: dict[str, int] = {}
        self.new_facts: dict[str, int] = {}
        self.interrupted: dict[str, str] = {}

    def run(self, diff: Diff, preview: Preview | None) -> FactKeys:
        """Forget the files that changed or went, and take in those that changed or came."""
        for path in (*diff.deleted, *diff.changed):
            if known := diff.known.get(path):
                self._forget(path, known)
            self._store_manifest(path, diff.changed.get(path))
        has_other_files = diff.deleted or diff.retried or diff.changed.keys() - diff.known.keys()
        stubs = (
            self._swap_stubs(diff)
            if self._note_frameworks(diff) or has_other_files or diff.changed.keys() & diff.scripts.keys()
            else {}
        )
        self._store_facts({**stubs, **diff.changed}, preview)
        create_indexes(self._ledger.connection, "symbols", "diagnostics")
        before = self._ledger.extracted_digest()
        self._ledger.toggle_extracted([*self.old_facts.values(), *self.new_facts.values()])
        return FactKeys(self._ledger.extracted_digest(), before, [*self.old_facts], [*self.new_facts.items()])

    def retire(self) -> None:
        """Let the facts that no file uses now age out."""
        self._ledger.retire([*self.old_facts.values(), *self._failures], self.new_facts.values())

    def _forget(self, path: str, known: Input) -> None:
        self._ledger.put_input(path, None)
        self._writer.withdraw("read", path)
        self._texts.remove(path)
        if known.facts is not None:
            self.old_facts[path] = known.facts
            self._writer.remove_file(path)
            self._ledger.unpublish(path, _decode(self._ledger.facts_part(known.facts, "published")))

    def _store_manifest(self, path: str, content: Content | None) -> None:
        data = content.data if content and isinstance(content.data, bytes) else None
        for language in self._languages.of_manifest(path):
            self._writer.report("read", path, store_manifest(self._ledger, language, path, data))

    def _note_frameworks(self, diff: Diff) -> bool:
        """Note which files mention a framework that has stubs, and say if other stubs are now needed."""
        before, users = self._resources.stubs_in_use(), []
        for path, content in diff.changed.items():
            language = self._languages.of_source(path)
            frameworks = self._languages.frameworks.with_stubs(language.name) if language else []
            if frameworks and isinstance(content.data, bytes):
                text = decode(content.data)
                users += [
                    (path, each.name) for each in frameworks if any(map(text.__contains__, each.modules))
                ]
        self._resources.put_stub_users(diff.known.keys() & {*diff.deleted, *diff.changed}, users)
        return self._resources.stubs_in_use() != before

    def _swap_stubs(self, diff: Diff) -> dict[str, Content]:
        """Forget the stubs of languages and frameworks that went, and return those that are new."""
        paths = [*self._ledger.input_paths(), *diff.changed]
        stored, used = set(filter(is_stub, paths)), self._languages.used_by(paths)
        self._ledger.set_languages([language.name for language in used])
        wanted = {path: data for each in used for path, data in self._languages.stubs(each).items()}
        mentioned = self._resources.stubs_in_use()
        for language in used:
            for framework in self._languages.frameworks.with_stubs(language.name):
                wanted |= framework.stubs if framework.name in mentioned else {}
        for path, known in self._ledger.inputs(stored - wanted.keys()).items():
            self._forget(path, known)
        return {
            path: Content("", content_digest(data), data)
            for path, data in wanted.items()
            if path not in stored
        }

    def _store_facts(self, contents: Mapping[str, Content], preview: Preview | None) -> None:
        sources: dict[int, SourceFile] = {}
        for path, content in contents.items():
            if isinstance(content.data, Unreadable):
                is_read = self._languages.of_source(path) or self._languages.of_manifest(path)
                outcome = "skipped" if is_read else "skipped, so not searched for mentions"
                self._writer.report("read", path, [f"{outcome}: {content.data.reason}"])
            elif is_stub(path) or self._languages.of_source(path):
                name = self._languages.of_file(path).name
                key = symbol_key(f"{self._languages.fingerprints[name]} {content.digest.hex()} {path}")
                host = self._languages.host_of(path)
                sources[key] = SourceFile(name, path, content.data, host.name if host else "")
            elif can_mention(path, self._languages) and not is_our_own(content.data):
                self._texts.put(path, decode(content.data), is_source=False)
            if not is_stub(path):
                self._ledger.put_input(path, Input(content.stamp, content.digest))
        extracted = preview.wanted_first(sources, self._facts) if preview else self._facts(dict(sources))
        for key, facts in reported(extracted, "extract", len(sources), self._options.progress):
            path = sources[key].path
            if isinstance(facts, Facts):
                self._add_file(path, contents[path], key, facts)
            else:
                self.interrupted[path] = f"skipped: {facts.cause}"

    def _facts(self, missing: dict[int, SourceFile]) -> Iterator[tuple[int, Facts | Failure]]:
        for key, facts in stored_facts(self._ledger.connection, missing):
            del missing[key]
            yield key, facts
        for key, result in self._new_to_this_index(missing):
            if isinstance(result, Facts):
                self._ledger.put_facts(key, result)
            yield key, result

    def _new_to_this_index(self, missing: dict[int, SourceFile]) -> Iterator[tuple[int, Facts | Failure]]:
        for key in [key for key in missing if key in _stub_facts]:
            del missing[key]
            yield key, _stub_facts[key]
        # A lone edit is parsed sooner than the neighbours are opened.
        if self._cache_path and len(missing) > 1:
            for key, facts in shared_facts(self._cache_path, missing):
                del missing[key]
                yield key, facts
        keys = {source.path: key for key, source in missing.items()}
        sources = list(missing.values())
        for path, result in extract_all(
            sources,
            self._languages.by_name,
            self._languages.hosts.values(),
            self._workers,
            self._options.executor,
        ):
            if is_stub(path) and isinstance(result, Facts) and result.declarations:
                _stub_facts[keys[path]] = result
            yield keys[path], result

    def _add_file(self, path: str, content: Content, key: int, facts: Facts) -> None:
        self._writer.report("read", path, _decode(facts.problems))
        self._ledger.put_input(
            path, Input(content.stamp, content.digest, key if facts.declarations else None)
        )
        if not facts.declarations:
            self._failures.append(key)
            return
        self.new_facts[path] = key
        self._ledger.publish(path, _decode(facts.published))
        if not is_stub(path):
            language = (self._languages.host_of(path) or self._languages.of_file(path)).language_of(path)
            self._writer.add_file(path, language, content.digest, _decode(facts.symbols))
            self._texts.put(path, _decode(facts.strings), is_source=True)
