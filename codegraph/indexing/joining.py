"""The last step of an update: findings become routes, entry points, effects, and edges for requests.

What callers pass for a parameter is worked out only when a finding needs it, and is kept with the caller.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence

from msgspec.structs import replace

from codegraph.frameworks import effects, names, routing
from codegraph.frameworks.parameters import bounded, needs
from codegraph.frameworks.requests import RouteMatcher
from codegraph.frameworks.rows import BY_NAME, NAMED, EffectRow
from codegraph.indexing.plugins.frameworks import Frameworks
from codegraph.indexing.workers.resolution import Resolvers
from codegraph.limits import MAX_PASSING_DEPTH
from codegraph.plugin.findings import Finding, Pass, Passed
from codegraph.store.findings import ROUTES, Findings, demand_read
from codegraph.store.ledger import EdgeOrigin, Ledger


class Joining:
    """Is told of each file before its rows go, and runs once the new rows are in."""

    def __init__(self, ledger: Ledger, frameworks: Frameworks) -> None:
        self._frameworks = frameworks
        self._ledger, self._store = ledger, Findings(ledger.connection)
        self._paths: set[str] = set()
        self._old_routing: dict[str, bytes] = {}
        self._touched: set[int] = set()
        self._passes: dict[str, list[Finding]] = {}
        self._needs: dict[str, set[Passed]] = {}
        """For each `Passed.name` that has been asked about, those that the answers need in turn."""
        self._bases: dict[str, list[str]] = {}

    def forget(self, paths: Collection[str]) -> None:
        """Note what these files said and used."""
        self._paths.update(paths)
        self._old_routing |= self._store.encoded_routing(paths)
        self._touched |= self._store.touched(paths)

    def run(self, resolvers: Resolvers, resolved: Collection[str], hosts: Collection[str]) -> None:
        """Join what may have changed."""
        store, paths = self._store, self._paths | set(resolved)
        touched = (
            self._touched | store.touched(resolved) if self._ledger.has_reads(EdgeOrigin.JOINED) else set()
        )
        stale = {*paths, *self._ledger.readers(touched, EdgeOrigin.JOINED)}
        reroutes = ROUTES in stale or self._old_routing != store.encoded_routing(paths)
        stale.discard(ROUTES)
        units = store.others(stale)
        routing_findings = _worth_joining(store.routing()) if reroutes else []
        self._fetch(resolvers, [*routing_findings, *(f for found in units.values() for f in found)])

        requesting, old_names = store.requesting_files(stale), store.name_rows()
        had_names = store.has_names(stale)
        for path in stale:
            found = units.get(path, [])
            store.put_others(path, effects.entries(found, self._passes), effects.effects(found, self._passes))
            store.put_demands(path, self._demands(found))
        name_rows = store.name_rows() if had_names or store.has_names(stale) else old_names
        hooks = names.hooks(name_rows)
        if not reroutes and hooks != names.hooks(old_names):
            reroutes, routing_findings = True, _worth_joining(store.routing())
            self._fetch(resolvers, routing_findings)
        if reroutes:
            rules = {each.name: each.urls for each in self._frameworks.all}
            store.put_routes(routing.routes(routing_findings, self._passes, rules, hooks))
            store.put_demands(ROUTES, self._demands(routing_findings))
        # The edges of a resolved file are gone, even those of requests that another file's finding gave.
        requesting |= store.requesting_files(None if reroutes else stale)
        self._link_requests(requesting | (paths & store.requesting_files()), hosts)
        self._link_names(old_names, name_rows, paths)

    def _link_names(self, old: set[EffectRow], rows: set[EffectRow], resolved: set[str]) -> None:
        """Link the names in the files that changed; in all files, if what goes by some name has changed."""
        uses, changed = [row for row in rows if row.kind == BY_NAME], old ^ rows
        renamed = any(row.kind == NAMED for row in changed)
        files = {row.file for row in changed}
        files |= {row.file for row in uses if renamed or row.file in resolved or names.is_dotted(row)}
        if files:
            registry = names.Registry([row for row in rows if row.kind == NAMED], self._store.top_level)
            links = [(row, id) for row in uses if row.file in files for id in registry.targets(row)]
            self._store.put_links(files, links)

    def _fetch(self, resolvers: Resolvers, findings: Iterable[Finding]) -> None:
        """Learn what callers pass for the parameters that findings need, and for those that these need."""
        seen: set[Passed] = set()
        wanted = _needed(findings)
        for _ in range(MAX_PASSING_DEPTH):
            seen |= wanted
            plain = {Passed(each.receiver, each.position, each.steps) for each in wanted}
            self._ask(resolvers, {each for each in plain if each.name not in self._needs})
            wanted = self._further(wanted) - seen

    def _ask(self, resolvers: Resolvers, wanted: set[Passed]) -> None:
        """A call of a method that a receiver overrides may reach it too."""
        if not wanted:
            return
        receivers = {passed.receiver for passed in wanted}
        self._bases |= self._store.overridden(receivers)
        asked: dict[str, set[Passed]] = defaultdict(set)
        for passed in wanted:
            for receiver in (passed.receiver, *self._bases.get(passed.receiver, ())):
                asked[receiver].add(Passed(receiver, passed.position, passed.steps))
        users = self._store.users(asked)
        known = self._known(resolvers, {path: {p for r in users[path] for p in asked[r]} for path in users})
        tests = self._store.test_code([*users, *asked])
        callers: dict[str, list[str]] = defaultdict(list)
        for path in sorted(users):
            for receiver in users[path]:
                callers[receiver].append(path)
        for passed in wanted:
            names = {
                receiver: Passed(receiver, passed.position, passed.steps).name
                for receiver in (passed.receiver, *self._bases.get(passed.receiver, ()))
            }
            found = [
                (finding, name)
                for receiver, name in names.items()
                for path in callers[receiver]
                for finding in known[path][name]
                # A store has no line. What a test puts in a field is not what the application holds there.
                if finding.line or path not in tests or receiver in tests
                if receiver == passed.receiver or _reaches(finding, passed.receiver)
            ]
            # Every argument of a receiver comes with the same calls in the same order.
            calls = self._passes.setdefault(passed.receiver, [_without_arguments(f) for f, _ in found])
            given = bounded([_claim(finding).arguments[name] for finding, name in found])[: len(calls)]
            for call, datum in zip(calls, given, strict=False):
                _claim(call).arguments[passed.name] = datum
            self._needs[passed.name] = {further for datum in given for further in needs(datum)}

    def _known(
        self, resolvers: Resolvers, wanted: Mapping[str, set[Passed]]
    ) -> dict[str, dict[str, list[Finding]]]:
        """What each file hands over, by `Passed.name`. Workers are asked for what is not stored."""
        known = {path: self._store.passes(path) for path in wanted}
        missing = {path: [p for p in wanted[path] if p.name not in known[path]] for path in wanted}
        for path, answer in resolvers.passes({path: each for path, each in missing.items() if each}):
            new: dict[str, list[Finding]] = {passed.name: [] for passed in missing[path]}
            for finding in answer.findings:
                (name,) = _claim(finding).arguments
                new[name].append(finding)
            self._store.put_passes(path, new, answer)
            known[path] |= new
        return known

    def _further(self, wanted: Iterable[Passed]) -> set[Passed]:
        return set().union(*[self._needs.get(name, ()) for name in {passed.name for passed in wanted}])

    def _demands(self, findings: Sequence[Finding]) -> set[int]:
        seen: set[Passed] = set()
        wanted = _needed(findings)
        while wanted:
            seen |= wanted
            wanted = self._further(wanted) - seen
        receivers = {
            name for passed in seen for name in (passed.receiver, *self._bases.get(passed.receiver, ()))
        }
        return set(map(demand_read, receivers))

    def _link_requests(self, files: set[str], hosts: Collection[str]) -> None:
        if not files:
            return
        routes = self._store.routes()
        requests = [row for row in self._store.effects(["request"]) if row.file in files] if routes else []
        tests = self._store.test_code([row.owner for row in routes] + [row.owner for row in requests])
        matcher = RouteMatcher(routes, tests, hosts)
        links = [
            (request, function)
            for request in requests
            for route in matcher.reached(request, is_test=request.owner in tests)
            for function in route.functions
        ]
        self._store.put_requests(files, links)


def _needed(findings: Iterable[Finding]) -> set[Passed]:
    return {passed for claim in {finding.claim for finding in findings} for passed in needs(claim)}


def _claim(call: Finding) -> Pass:
    assert type(call.claim) is Pass
    return call.claim


def _without_arguments(call: Finding) -> Finding:
    return replace(call, claim=replace(_claim(call), arguments={}))


def _reaches(call: Finding, override: str) -> bool:
    return not _claim(call).overrides or override in _claim(call).overrides


def _worth_joining(findings: Sequence[Finding]) -> list[Finding]:
    """Without the tentative findings of frameworks that the repository is not seen to use."""
    used = {finding.framework for finding in findings if not finding.tentative}
    return [finding for finding in findings if finding.framework in used]


def own_hosts(settings: Mapping[str, object]) -> list[str]:
    """The `hosts` setting: the public names under which the application itself is served."""
    hosts = settings.get("hosts", [])
    return [str(host).lower() for host in (hosts if isinstance(hosts, list) else [hosts])]
