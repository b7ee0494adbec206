"""The last step of an update: findings become routes, entry points, effects, and the edges between them.

Each stage goes on only with the rows that the one before has changed.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence

from codegraph.frameworks import effects, names, routing
from codegraph.frameworks.requests import RouteMatcher
from codegraph.frameworks.rows import BY_NAME, NAMED, EffectRow
from codegraph.indexing.passing import PassedArguments
from codegraph.indexing.plugins.frameworks import Frameworks
from codegraph.indexing.workers.resolution import Resolvers
from codegraph.model import EffectKind
from codegraph.plugin.findings import DOTTED_NAMES, Finding
from codegraph.store.findings import ROUTES, Findings
from codegraph.store.ledger import EdgeOrigin, Ledger

_REQUEST = EffectKind.REQUEST.value


class Joining:
    """Is told of each file before its rows go, and runs once the new rows are in."""

    def __init__(self, ledger: Ledger, frameworks: Frameworks) -> None:
        self._frameworks = frameworks
        self._ledger, self._store = ledger, Findings(ledger.connection)
        self._paths: set[str] = set()
        self._old_routing: dict[str, bytes] = {}
        self._old_top_level: set[tuple[str, str]] = set()
        self._touched: set[int] = set()

    def forget(self, paths: Collection[str]) -> None:
        """Note what these files said, declared and used."""
        self._paths.update(paths)
        self._old_routing |= self._store.encoded_routing(paths)
        self._old_top_level |= self._store.top_level_in(paths)
        self._touched |= self._store.touched(paths)

    def run(self, resolvers: Resolvers, resolved: Collection[str], hosts: Collection[str]) -> None:
        """Join what may have changed."""
        store, paths = self._store, self._paths | set(resolved)
        passing = PassedArguments(store, resolvers)
        stale = paths | self._demanding(resolved)
        gone, new = self._put_effects(stale - {ROUTES}, passing)
        renames = names.given(gone) != names.given(new)
        reroutes = renames or ROUTES in stale or self._old_routing != store.encoded_routing(paths)
        # The edges of a resolved file are gone, even those that another file's finding gave.
        requesting = store.files_with(_REQUEST) if reroutes and self._put_routes(passing) else paths
        self._link_requests(requesting | _files(gone + new, _REQUEST), hosts)
        naming = store.files_with(BY_NAME) if renames else paths | self._naming_top_level(paths)
        self._link_names(naming | _files(gone + new, BY_NAME))

    def _demanding(self, resolved: Collection[str]) -> set[str]:
        """The units whose findings need what these files pass, or passed before."""
        if not self._ledger.has_reads(EdgeOrigin.JOINED):
            return set()
        return set(self._ledger.readers(self._touched | self._store.touched(resolved), EdgeOrigin.JOINED))

    def _put_effects(
        self, units: Collection[str], passing: PassedArguments
    ) -> tuple[list[EffectRow], list[EffectRow]]:
        """Store the units' entry points and effects, and give the effects that went and that came."""
        found = self._store.others(units)
        passing.prepare([finding for findings in found.values() for finding in findings])
        entry_rows, effect_rows = {}, {}
        for unit in sorted(units):
            entry_rows[unit] = effects.entries(found.get(unit, ()), passing.calls)
            effect_rows[unit] = effects.effects(found.get(unit, ()), passing.calls)
            self._store.put_demands(unit, passing.take_demands())
        self._store.put_entries(entry_rows)
        return self._store.put_effects(effect_rows)

    def _put_routes(self, passing: PassedArguments) -> bool:
        """Store all routes, and say whether any has changed."""
        findings = _worth_joining(self._store.routing())
        passing.prepare(findings)
        rules = {each.name: each.urls for each in self._frameworks.all}
        hooks = names.hooks(self._store.stored_effects([NAMED]))
        routes = routing.routes(findings, passing.calls, rules, hooks)
        self._store.put_demands(ROUTES, passing.take_demands())
        return self._store.put_routes(routes)

    def _link_requests(self, files: set[str], hosts: Collection[str]) -> None:
        requests = self._store.effects([_REQUEST], files)
        routes = self._store.routes() if requests else []
        tests = self._store.test_code([row.owner for row in routes] + [row.owner for row in requests])
        matcher = RouteMatcher(routes, tests, hosts)
        links = [
            (request, function)
            for request in requests
            for route in matcher.reached(request, is_test=request.owner in tests)
            for function in route.functions
        ]
        self._store.put_requests(files, links)

    def _naming_top_level(self, paths: Collection[str]) -> set[str]:
        """The files that may spell the dotted name of a top-level symbol which has come or gone."""
        changed = self._old_top_level ^ self._store.top_level_in(paths)
        ends = {dotted.rpartition(".")[2] for dotted, _ in changed}
        uses = self._store.names_used(DOTTED_NAMES) if ends else []
        return {path for path, text in uses if not ends.isdisjoint(names.last_parts(text))}

    def _link_names(self, files: set[str]) -> None:
        uses = self._store.stored_effects([BY_NAME], files)
        registry = names.Registry(self._store.stored_effects([NAMED]) if uses else (), self._store.top_level)
        self._store.put_links(files, [(row, id) for row in uses for id in registry.targets(row)])


def _files(rows: Iterable[EffectRow], kind: str) -> set[str]:
    return {row.file for row in rows if row.kind == kind}


def _worth_joining(findings: Sequence[Finding]) -> list[Finding]:
    """Without the tentative findings of frameworks that the repository is not seen to use."""
    used = {finding.framework for finding in findings if not finding.tentative}
    return [finding for finding in findings if finding.framework in used]


def own_hosts(settings: Mapping[str, object]) -> list[str]:
    """The `hosts` setting: the public names under which the application itself is served."""
    hosts = settings.get("hosts", [])
    return [str(host).lower() for host in (hosts if isinstance(hosts, list) else [hosts])]
