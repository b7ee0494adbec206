"""The resolver as workers run it: with framework rules listening, and the questions that they add."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence

from msgspec.structs import replace

from codegraph.frameworks import arguments
from codegraph.frameworks.matching import Matcher, declared_concerns
from codegraph.frameworks.observer import Observer
from codegraph.frameworks.resources import ResourceReader, ResourceTexts
from codegraph.frameworks.taint import Tainter
from codegraph.frameworks.taint_paths import Arrival, Policy
from codegraph.frameworks.tracing import Tracer
from codegraph.plugin.facts import Uses
from codegraph.plugin.findings import Passed
from codegraph.plugin.framework import Framework
from codegraph.resolve.engine.frame import Frame
from codegraph.resolve.engine.records import FactSource, Resolution
from codegraph.resolve.resolver import Resolver


class _RuleListener(Matcher):
    def open_file(self, frame: Frame, uses: Uses, resolution: Resolution) -> Observer:
        return Observer(frame, uses, resolution)


class FrameworkResolver(Resolver):
    """A resolver whose resolutions hold the findings of `frameworks` too."""

    def __init__(
        self,
        repository: FactSource,
        frameworks: Sequence[Framework],
        resources: Callable[[str], ResourceTexts],
    ) -> None:
        super().__init__(repository, _RuleListener(frameworks, ResourceReader(resources)))

    def passes(self, path: str, uses: Uses, wanted: Collection[Passed], lines: Collection[int]) -> Resolution:
        """What a file hands to these parameters and fields, as `Pass` findings.

        Its edges to their receivers are on the `lines`. A function with no symbol may be called anywhere.
        """
        if all("::" in passed.receiver for passed in wanted):
            # The whole function is read, since in a loop a value may depend on what was evaluated before.
            owners = {site.owner for site in uses.sites if site.line in lines}
            uses = replace(uses, sites=[site for site in uses.sites if site.owner in owners])
        findings = list(arguments.passes(self._tracer(path), self._program.unit(path), uses, wanted))
        return Resolution(findings=findings, reads=self._program.memo.take_reads())

    def declared_names(self, path: str, uses: Uses) -> set[str]:
        """The names for which `Framework.declared` gives rules, in the language of a file."""
        return set(declared_concerns(self._start(), self._program.language(path)))

    def at_sinks(self, path: str, uses: Uses, policy: Policy, lines: Collection[int]) -> list[Arrival]:
        """The trails into the dangerous arguments of the calls on some lines."""
        return list(Tainter(self._tracer(path), self._program.unit(path), policy).at_sinks(uses, lines))

    def at_parameters(
        self, path: str, uses: Uses, policy: Policy, wanted: Collection[Passed]
    ) -> list[Arrival]:
        """The trails into what a file passes for these parameters."""
        return list(Tainter(self._tracer(path), self._program.unit(path), policy).at_parameters(uses, wanted))

    def _tracer(self, path: str) -> Tracer:
        return Tracer(Frame(self._start(), self._program.unit(path)))
