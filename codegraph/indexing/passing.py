"""What callers pass for the parameters that findings need.

It is worked out only when a finding needs it, and is kept with the caller until that is resolved again.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace

from codegraph.frameworks.parameters import bounded, needs
from codegraph.indexing.workers.resolution import Resolvers
from codegraph.limits import MAX_PASSING_DEPTH
from codegraph.plugin.findings import Finding, Pass, Passed
from codegraph.store.findings import Findings, demand_read


class PassedArguments:
    """`passes` has the calls of each receiver that has been fetched, with the arguments that were needed."""

    def __init__(self, store: Findings, resolvers: Resolvers) -> None:
        self._store, self._resolvers = store, resolvers
        self.passes: dict[str, list[Finding]] = {}
        self._needs: dict[str, set[Passed]] = {}
        """For each `Passed.name` that has been asked about, those that the answers need in turn."""
        self._bases: dict[str, list[str]] = {}

    def fetch(self, findings: Iterable[Finding]) -> None:
        """Learn what callers pass for the parameters that findings need, and for those that these need."""
        seen: set[Passed] = set()
        wanted = _needed(findings)
        for _ in range(MAX_PASSING_DEPTH):
            seen |= wanted
            plain = {Passed(each.receiver, each.position, each.steps) for each in wanted}
            self._ask({each for each in plain if each.name not in self._needs})
            wanted = self._further(wanted) - seen

    def _ask(self, wanted: set[Passed]) -> None:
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
            calls = self.passes.setdefault(passed.receiver, [_without_arguments(f) for f, _ in found])
            given = bounded([_claim(finding).arguments[name] for finding, name in found])[: len(calls)]
            for call, datum in zip(calls, given, strict=False):
                _claim(call).arguments[passed.name] = datum
            self._needs[passed.name] = {further for datum in given for further in needs(datum)}

    def _known(self, wanted: Mapping[str, set[Passed]]) -> dict[str, dict[str, list[Finding]]]:
        """What each file hands over, by `Passed.name`. Workers are asked for what is not stored."""
        known = {path: self._store.passes(path) for path in wanted}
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

    def _further(self, wanted: Iterable[Passed]) -> set[Passed]:
        return set().union(*[self._needs.get(name, ()) for name in {passed.name for passed in wanted}])

    def demands(self, findings: Sequence[Finding]) -> set[int]:
        """The `demand_read` of each receiver whose callers these fetched findings depend on."""
        seen: set[Passed] = set()
        wanted = _needed(findings)
        while wanted:
            seen |= wanted
            wanted = self._further(wanted) - seen
        receivers = {
            name for passed in seen for name in (passed.receiver, *self._bases.get(passed.receiver, ()))
        }
        return set(map(demand_read, receivers))


def _needed(findings: Iterable[Finding]) -> set[Passed]:
    return {passed for claim in {finding.claim for finding in findings} for passed in needs(claim)}


def _claim(call: Finding) -> Pass:
    assert type(call.claim) is Pass
    return call.claim


def _without_arguments(call: Finding) -> Finding:
    return replace(call, claim=replace(_claim(call), arguments={}))


def _reaches(call: Finding, override: str) -> bool:
    return not _claim(call).overrides or override in _claim(call).overrides
