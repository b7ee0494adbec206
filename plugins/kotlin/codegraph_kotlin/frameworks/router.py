"""Spring's `router { }` and `coRouter { }`. Their predicates are those of Java's functional routes."""

from collections.abc import Iterator

from codegraph.plugin import Framework, Use, named
from codegraph.plugin.findings import Claim, Route, spelled
from codegraph_java.frameworks.annotations import running
from codegraph_java.frameworks.functional import FUNCTIONAL, PACKAGES, VERBS, Match, matches_of
from codegraph_java.frameworks.projects import application
from codegraph_java.frameworks.spring import served
from codegraph_kotlin.modules import STUBS

_METHODS = "\n".join(
    f"fun {verb}(vararg parts: Any, handler: (ServerRequest) -> Any = {{}}): RequestPredicate"
    for verb in VERBS
)
_STUB = f"""
    interface RouterFunction<T>
    interface RequestPredicate
    interface ServerRequest
    class RouterFunctionDsl {{
        fun <P> P.nest(routes: RouterFunctionDsl.() -> Unit)
        {_METHODS}
    }}
    fun router(routes: RouterFunctionDsl.() -> Unit): RouterFunction<*>
    fun coRouter(routes: RouterFunctionDsl.() -> Unit): RouterFunction<*>
"""


def _route(use: Use) -> Iterator[Claim]:
    """With no handler, `GET("/a")` is only a predicate."""
    *predicates, handler = use.arguments or [use.argument(0)]
    if not handler.is_function:
        return
    matches = [Match(use.method)]
    for predicate in [*[each.receiver for each in use.around if each.method == "nest"], *predicates]:
        matches = [inner.within(outer) for outer in matches for inner in matches_of(predicate)]
    filters = [
        running(call.argument(0), call.callee.name)
        for block in use.around
        for call in block.sequels
        if call.callee.name in ("filter", "before")
    ]
    yield served(use)
    for verb, path in matches:
        runs = handler.datum(f"{verb} {spelled(path)}")
        yield Route(application(use), ((verb,),), path, runs, tuple(filters), once=True)


ROUTER = Framework(
    "spring-router",
    "kotlin",
    modules=PACKAGES,
    stubs={f"{STUBS}/{package}.kt": f"package {package}\n{_STUB}".encode() for package in PACKAGES},
    rules=dict.fromkeys(named(named(PACKAGES, "RouterFunctionDsl"), *VERBS), _route),
    urls=FUNCTIONAL.urls,
)
