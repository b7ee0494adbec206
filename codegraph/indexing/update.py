"""Brings the store into line with a diff, inside one transaction.

A cold build is an update of an empty store. Only changed files are extracted; they and the files that
read something which changed are resolved again; and likewise for linking.
"""

import json
from collections.abc import Callable, Collection, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from codegraph.errors import WorkerError
from codegraph.ids import is_stub
from codegraph.indexing.changes import Changes
from codegraph.indexing.declared import DeclaredNames
from codegraph.indexing.diff import Diff
from codegraph.indexing.files.workspace import Codebase
from codegraph.indexing.ingest import Ingester
from codegraph.indexing.joining import Joining, own_hosts
from codegraph.indexing.options import Options
from codegraph.indexing.plugins.configs import Configs, note_version
from codegraph.indexing.plugins.fingerprint import digest_of
from codegraph.indexing.plugins.languages import Languages
from codegraph.indexing.plugins.layout import StoredLayout, prelude_problems
from codegraph.indexing.preview import Preview
from codegraph.indexing.progress import reported
from codegraph.indexing.resources import Resources
from codegraph.indexing.settings import graph_settings
from codegraph.indexing.workers.background import in_background
from codegraph.indexing.workers.pool import Workers
from codegraph.indexing.workers.resolution import Resolvers
from codegraph.indexing.workers.session import decode_declarations
from codegraph.limits import MIN_BULK_SHARE
from codegraph.plugin.facts import MARK, Declarations
from codegraph.resolve.engine.invalidation import ANYTHING, REEXPORT, changed_reads, flow_read
from codegraph.resolve.engine.records import FlowRow
from codegraph.store.ledger import RETRY, EdgeOrigin, Ledger
from codegraph.store.read_groups import ReadGroups
from codegraph.store.resources import ResourceStore
from codegraph.store.writes import Writer, create_indexes


class Update:
    """One update. `cache_path` is the index's file, whose neighbours may hold facts that it needs."""

    def __init__(
        self,
        ledger: Ledger,
        diff: Diff,
        project: Codebase,
        languages: Languages,
        configs: Configs,
        options: Options,
        cache_path: Path | None,
    ) -> None:
        self._old_languages = languages.with_scripts(ledger.scripts())
        self._languages = languages = languages.with_scripts(diff.scripts)
        self._ledger, self._diff, self._project = ledger, diff, project
        self._configs, self._options = configs, options
        self._writer = Writer(ledger.connection)
        self._workers = Workers(*options.worker_plan(diff.settings))
        self._ingester = Ingester(ledger, languages, options, self._workers, cache_path)
        self._joining = Joining(ledger, languages.frameworks)
        self._publishers: dict[str, list[str]] = {}
        self._changed_flows: dict[str, set[FlowRow]] = {}

    def run(self, preview: Preview | None = None) -> Changes:
        """Do the update, and say what changed. A `preview` gets definitions before anything is resolved."""
        ledger, diff, ingester = self._ledger, self._diff, self._ingester
        store = ResourceStore(ledger.connection)
        resources = Resources(store, self._languages, self._project)
        with self._workers:
            self._store_notices(diff)
            outdated = [path for path in (*diff.deleted, *diff.changed) if path in diff.known]
            self._remove_rows(outdated)
            fact_keys = ingester.run(diff, preview)
            if ingester.interrupted and not ledger.count_files():
                raise WorkerError(f"No file can be indexed. {': '.join(min(ingester.interrupted.items()))}")
            if preview:
                preview.complete()
            configs, reconfigured = self._configure(diff.settings)
            new_resolvers = partial(
                Resolvers, self._workers, ledger, self._languages, configs, resources, fact_keys
            )
            naming = self._store_resources(store, new_resolvers)
            changed = self._changed_reads() | resources.reads_of(diff.resources)
            changed |= {ANYTHING} if changed else set()
            paths = self._to_resolve(changed, reconfigured, naming)
            self._remove_rows(paths - ingester.new_facts.keys())
            resolvers = new_resolvers()
            if len(paths) >= MIN_BULK_SHARE * ledger.count_files():
                resolvers.prepare_for_many(self._options.executor)
            self._resolve(resolvers, paths, is_cold=diff.state is None)
            paths |= self._resolve_importers(resolvers, paths)
            sites = self._to_link(paths, changed)
            # Neither indexing nor joining needs the linked edges, so the workers link meanwhile.
            with in_background(resolvers.link(sites)) as linked:
                create_indexes(ledger.connection)
                self._joining.run(resolvers, paths, own_hosts(diff.settings))
                for path, rows in reported(linked, "link", len(sites), self._options.progress):
                    self._writer.add_rows(path, rows, EdgeOrigin.LINKED)
        self._writer.withdraw(RETRY)
        for path, cause in (ingester.interrupted | resolvers.interrupted).items():
            self._writer.report(RETRY, path, [f"{cause}; the next refresh tries again"])
        if changed:
            ReadGroups(ledger.connection).remove_unused()
        resources.save()
        ingester.retire()
        ledger.advance()
        return diff.changes(sorted(paths))

    def _store_notices(self, diff: Diff) -> None:
        self._ledger.set("settings", digest_of(graph_settings(diff.settings)))
        self._ledger.set_scripts(diff.scripts)
        if diff.notices is not None:
            self._ledger.set("notices", digest_of(diff.notices))
            self._writer.withdraw("discover")
            for notice in diff.notices:
                self._writer.report("discover", notice.file, [notice.message])

    def _remove_rows(self, paths: Collection[str]) -> None:
        self._joining.forget(paths)
        for path in paths:
            self._changed_flows[path] = self._writer.remove_rows(path)

    def _configure(self, settings: Mapping[str, Any]) -> tuple[dict[str, Any], set[str]]:
        """The configuration of each language in use, and the module spaces in which one may have changed."""
        reconfigured = {each.space for each in self._languages if note_version(self._ledger, each, settings)}
        configs = {}
        self._writer.withdraw("configure")
        for language in map(self._languages.by_name.__getitem__, self._ledger.languages()):
            configs[language.name], problems = self._configs.of(self._ledger, language, settings)
            problems = problems + self._languages.stub_problems.get(language.name, [])
            layout = StoredLayout(self._ledger, configs[language.name])
            self._writer.report("configure", "", problems or prelude_problems(language, layout))
        self._writer.report("configure", "", self._languages.frameworks.problems)
        if self._diff.state is None:
            self._ledger.set("without rules", json.dumps(self._languages.frameworks.without_rules))
        return configs, reconfigured

    def _store_resources(self, store: ResourceStore, new_resolvers: Callable[[], Resolvers]) -> set[str]:
        """Store those that changed, and give the files that use a name which they newly declare."""
        if not self._diff.resources:
            return set()
        declared = DeclaredNames(self._ledger, self._languages, new_resolvers())
        store.put(self._diff.resources)
        return declared.users_of_new(new_resolvers())

    def _changed_reads(self) -> set[int]:
        old, new = self._ingester.old_facts, self._ingester.new_facts
        changed: set[int] = set()
        if self._ledger.has_more_extracted(len(new)):
            for path in old | new:
                before, after = self._declarations(old.get(path)), self._declarations(new.get(path))
                self._drop_shared_marks(path, before, after)
                changed |= changed_reads(path, before, after)
        return changed

    def _declarations(self, key: int | None) -> Declarations | None:
        return None if key is None else decode_declarations(self._ledger.facts_part(key, "declarations"))

    def _drop_shared_marks(self, path: str, *versions: Declarations | None) -> None:
        """A mark only says that something exists. If an unchanged file says so too, that is no news."""
        before, after = (version.published if version else {} for version in versions)
        for key in [key for key in before.keys() ^ after.keys() if key.startswith(MARK)]:
            if key not in self._publishers:
                self._publishers[key] = self._ledger.publishers(key)
            language = (self._old_languages if key in before else self._languages).of_file(path)
            others = (other for other in self._publishers[key] if other not in self._ingester.new_facts)
            if any(self._languages.of_file(other) is language for other in others):
                del (before if key in before else after)[key]

    def _to_resolve(self, changed: set[int], reconfigured: set[str], naming: set[str]) -> set[str]:
        paths = {*naming, *self._ingester.new_facts, *self._ledger.readers(changed, EdgeOrigin.RESOLVED)}
        if reconfigured:
            files = self._ledger.extracted()
            paths.update(path for path in files if self._languages.of_file(path).space in reconfigured)
        return {path for path in paths if not is_stub(path)}

    def _resolve(self, resolvers: Resolvers, paths: set[str], *, is_cold: bool) -> None:
        for path, rows in reported(resolvers.resolve(paths), "resolve", len(paths), self._options.progress):
            self._writer.add_rows(path, rows, EdgeOrigin.RESOLVED)
            if not is_cold:
                self._changed_flows.setdefault(path, set()).symmetric_difference_update(rows.flows)

    def _resolve_importers(self, resolvers: Resolvers, resolved: set[str]) -> set[str]:
        """Resolve the further files that take a name from a barrel, if it now comes from elsewhere."""
        slots = {slot for flows in self._changed_flows.values() for slot, _ in flows if REEXPORT in slot}
        paths = set(self._ledger.readers(set(map(flow_read, slots)), EdgeOrigin.RESOLVED)) - resolved
        if paths:
            self._remove_rows(paths)
            self._resolve(resolvers, paths, is_cold=False)
        return paths

    def _to_link(self, resolved: set[str], changed: set[int]) -> Mapping[str, bytes]:
        """The open sites of the files that need linking, whose old links are removed."""
        slots = {slot for flows in self._changed_flows.values() for slot, _ in flows}
        stale = self._ledger.readers(changed | set(map(flow_read, slots)), EdgeOrigin.LINKED)
        for path in stale:
            self._writer.remove_links(path)
        return self._ledger.open_sites({*resolved, *stale})
