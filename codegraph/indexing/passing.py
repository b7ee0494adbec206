"""What callers pass for the parameters that findings need.

It is worked out only when a finding comes to need it, since most chains of callers are never followed to
their end. The answer is kept with the caller until that is resolved again.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence, Set

from msgspec.structs import replace

from codegraph.frameworks.parameters import argument, bounded, likely_needs, reads_text_alone
from codegraph.indexing.workers.resolution import Resolvers
from codegraph.limits import MAX_PASSING_DEPTH
from codegraph.plugin.findings import Datum, Finding, Pass, Passed
from codegraph.store.findings import Findings, demand_read


class PassedArguments:
    """Gives the calls of each receiver, and notes which receivers were asked about."""

    def __init__(self, store: Findings, resolvers: Resolvers) -> None:
        self._store, self._resolvers = store, resolvers
        self._calls: dict[str, list[Finding]] = {}
        self._fetched: set[Passed] = set()
        self._bases: dict[str, list[str]] = {}
        self._demanded: set[str] = set()

    def calls(self, parameters: Sequence[Passed]) -> Sequence[Finding]:
        """The calls that fill these parameters of one receiver, with those arguments."""
        self._fetch(parameters)
        self._demanded.add(receiver := parameters[0].receiver)
        return self._calls[receiver]

    def prepare(self, findings: Iterable[Finding]) -> None:
        """Fetch what these findings are likely to need, a level of callers at a time, which is quicker."""
        claims = {finding.claim for finding in findings}
        plain = {claim for claim in claims if reads_text_alone(claim)}
        self._prefetch(claims - plain, lambda datum: datum)
        self._prefetch(plain, lambda datum: datum.text)

    def _prefetch(self, holders: Set[object], read: Callable[[Datum], object]) -> None:
        for _ in range(MAX_PASSING_DEPTH):
            new = self._fetch([passed for holder in holders for passed in likely_needs(holder)])
            holders = {
                read(argument(call, passed)) for passed in new for call in self._calls[passed.receiver]
            }

    def take_demands(self) -> set[int]:
        """The `demand_read` of each receiver whose calls were given since this was last asked."""
        receivers, self._demanded = self._demanded, set()
        return {demand_read(name) for each in receivers for name in (each, *self._bases.get(each, ()))}

    def _fetch(self, parameters: Iterable[Passed]) -> set[Passed]:
        """Fetch those that are new, and return them. What callers give does not depend on a fallback."""
        if new := {replace(passed, otherwise=()) for passed in parameters} - self._fetched:
            self._fetched |= new
            self._ask(new)
        return new

    def _ask(self, wanted: set[Passed]) -> None:
        """A call of a method that a receiver overrides may reach it too."""
        receivers = {passed.receiver for passed in wanted}
        self._bases |= self._store.overridden(receivers)
        asked: dict[str, set[Passed]] = defaultdict(set)
        for passed in wanted:
            for receiver in (passed.receiver, *self._bases.get(passed.receiver, ())):
                asked[receiver].add(Passed(receiver, passed.position, passed.steps))
        users = self._store.users(asked)
        known = self._known({path: {p for r in users[path] for p in asked[r]} for path in users})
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
            calls = self._calls.setdefault(passed.receiver, [_without_arguments(f) for f, _ in found])
            given = bounded([_claim(finding).arguments[name] for finding, name in found])[: len(calls)]
            for call, datum in zip(calls, given, strict=False):
                _claim(call).arguments[passed.name] = datum

    def _known(self, wanted: Mapping[str, set[Passed]]) -> dict[str, dict[str, list[Finding]]]:
        """What each file hands over, by `Passed.name`. Workers are asked for what is not stored."""
        known = {path: self._store.passes(path, [p.name for p in wanted[path]]) for path in wanted}
        missing = {path: [p for p in wanted[path] if p.name not in known[path]] for path in wanted}
        missing = {path: each for path, each in missing.items() if each}
        lines = self._store.lines_using({passed.receiver for each in missing.values() for passed in each})
        for path, answer in self._resolvers.passes({path: (missing[path], lines[path]) for path in missing}):
            new: dict[str, list[Finding]] = {passed.name: [] for passed in missing[path]}
            for finding in answer.findings:
                (name,) = _claim(finding).arguments
                new[name].append(finding)
            self._store.put_passes(path, new, answer)
            known[path] |= new
        return known


def _claim(call: Finding) -> Pass:
    assert type(call.claim) is Pass
    return call.claim


def _without_arguments(call: Finding) -> Finding:
    return replace(call, claim=replace(_claim(call), arguments={}))


def _reaches(call: Finding, override: str) -> bool:
    return not _claim(call).overrides or override in _claim(call).overrides
