"""Questions about the application that frameworks make of the code."""

from collections.abc import Iterable, Mapping
from typing import Any

from codegraph.analysis import arguments, effects, routes
from codegraph.analysis.impact import affected
from codegraph.analysis.lookup import find, find_subjects
from codegraph.analysis.snapshot import Snapshot
from codegraph.errors import AmbiguousSymbol, CodegraphError, InvalidArgument, InvalidSettings, SymbolNotFound
from codegraph.frameworks.taint_paths import Policy
from codegraph.limits import ENDPOINT_TREE_DEPTH
from codegraph.model import Confidence, Effect, EffectKind, EntryKind, EntryPoint, Reference, Route
from codegraph.plugin.framework import Sink
from codegraph.questions.base import Questions, question
from codegraph.reports import DataFlow, Endpoint, ErrorSite
from codegraph.results import Results


class Application(Questions):
    """Routes, jobs, effects and untrusted input. In any text, `{?}` is a part that is not constant."""

    @question
    def routes(
        self, method: str | None = None, path: str | None = None, framework: str | None = None
    ) -> Results[Route]:
        """The HTTP routes, one for each method. `path` is a route's own path, or a URL that it serves."""
        method, path = arguments.optional_text("method", method), arguments.optional_text("path", path)
        with self._reading() as graph:
            if framework is not None:
                known = {row.framework for row in graph.findings.routes()}
                if framework not in known:
                    arguments.choice("framework", framework, {each.name for each in self._index.frameworks})
            return routes.routes(graph, method, path, framework)

    @question
    def endpoint(
        self,
        route: Route | str,
        depth: int | None = ENDPOINT_TREE_DEPTH,
        *,
        confidence: str = Confidence.POSSIBLE,
    ) -> Endpoint:
        """All that one route does, given as `"POST /auth/login"`. `depth` cuts only the call tree.

        Raises `RouteNotFound` or `AmbiguousRoute`.
        """
        depth, possible = arguments.bound("depth", depth), arguments.allows_possible(confidence)
        text = f"{route.name} at {route.file}:{route.line}" if isinstance(route, Route) else route
        with self._reading() as graph:
            return effects.endpoint(
                graph, routes.find_route(graph, arguments.text("route", text)), depth, possible
            )

    @question
    def entry_points(
        self, kind: str | Iterable[str] | None = None, *, reaching: Reference | None = None
    ) -> Results[EntryPoint]:
        """The routes, jobs, tasks, commands and programs: all, or those that use the symbol `reaching`."""
        with self._reading() as graph:
            found = list(routes.starts(graph))
            kinds = arguments.choices("kind", kind, {*EntryKind, *(entry.kind for entry, _ in found)})
            if reaching is not None:
                users = affected(graph, graph.with_members(find_subjects(graph, reaching, "reaching")))
                found = [(entry, keys) for entry, keys in found if not users.isdisjoint(keys)]
            return Results(entry for entry, _ in found if kinds is None or entry.kind in kinds)

    @question
    def effects(
        self,
        kind: str | Iterable[str] | None = None,
        *,
        name: str | None = None,
        of: Reference | None = None,
        confidence: str = Confidence.POSSIBLE,
    ) -> Results[Effect]:
        """Reads of the environment (`"env"`), `"sql"`, outgoing `"request"`s and `"error"`s.

        `name` keeps those about one table, or whose text holds it. `of` keeps those of a symbol and of all
        that it runs.
        """
        kinds = arguments.choices("kind", kind, list(EffectKind)) or list(EffectKind)
        name, possible = arguments.optional_text("name", name), arguments.allows_possible(confidence)
        with self._reading() as graph:
            starts = None if of is None else graph.with_members(find_subjects(graph, of, "of"))
            found = effects.effects(graph, kinds, starts and effects.run_by(graph, starts, possible))
            return Results(
                effect
                for effect in found
                if effects.is_named(effect, name) and (possible or effect.confidence is Confidence.EXACT)
            )

    @question
    def errors(self, name: str | None = None) -> Results[ErrorSite]:
        """Where production code raises or makes an error whose text holds `name`, and what can run that."""
        with self._reading() as graph:
            return effects.errors(graph, arguments.optional_text("name", name))

    @question
    def flows(
        self,
        *,
        sources: Iterable[str] | Mapping[str, str] = (),
        sinks: Mapping[str, str | Mapping[str, Any]] | None = None,
        sanitisers: Iterable[str] = (),
        tests: bool = False,
    ) -> Results[DataFlow]:
        """Ways by which request data or the environment may reach SQL text, a shell, a file path or a URL.

        It is path-insensitive evidence, not proof. The arguments add to the `flows` table of the settings,
        and to what frameworks know. Each name is a symbol's or an external's.
        """
        from codegraph.analysis.flows import flows

        given = {
            "sources": sources if isinstance(sources, Mapping) else arguments.texts("sources", sources),
            "sinks": sinks or {},
            "sanitisers": arguments.texts("sanitisers", sanitisers),
        }
        with self._reading() as graph:
            ours = _policy(graph, given, InvalidArgument)
            try:
                kept = _policy(graph, self._index.settings.get("flows", {}), InvalidSettings)
            except (SymbolNotFound, AmbiguousSymbol) as error:
                raise InvalidSettings(f"flows: {error}") from error
            both = {**kept.sources, **ours.sources}, {**kept.sinks, **ours.sinks}
            return flows(graph, Policy(*both, kept.sanitisers | ours.sanitisers), tests=tests)


def _policy(graph: Snapshot, table: object, error: type[CodegraphError]) -> Policy:
    from codegraph.analysis.flows import FlowSettings

    def full(name: str) -> str:
        return name if graph.store.external_names_in(name) else find(graph, name, "flows").id

    settings = arguments.table("flows", table, FlowSettings, error)
    sources = (
        settings.sources if isinstance(settings.sources, dict) else dict.fromkeys(settings.sources, "request")
    )
    return Policy(
        {full(name): kind for name, kind in sources.items()},
        {
            full(name): (
                Sink(sink) if isinstance(sink, str) else Sink(sink.kind, sink.position, sink.keyword),
            )
            for name, sink in settings.sinks.items()
        },
        frozenset(map(full, settings.sanitisers)),
    )
