"""Spring's functional routes, in MVC and WebFlux: the `RouterFunction` that a bean method returns."""

from collections.abc import Iterator
from typing import NamedTuple

import attrs

from codegraph.plugin import Expression, Framework, Use, named
from codegraph.plugin.findings import ANY_METHOD, Claim, Datum, Route, Template, spelled
from codegraph_java.frameworks.annotations import joined, running
from codegraph_java.frameworks.projects import SPRING_URLS, application
from codegraph_java.frameworks.spring import served

PACKAGES = named(["org.springframework.web"], "servlet.function", "reactive.function.server")
VERBS = ("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS")


class Match(NamedTuple):
    """What a predicate asks of a request."""

    verb: str = ""
    path: Template = ()

    def within(self, outer: "Match") -> "Match":
        return Match(self.verb or outer.verb, joined(outer.path, self.path))


class _Found(NamedTuple):
    match: Match
    handler: Expression
    filters: tuple[Datum, ...] = ()


def _bean(use: Use) -> Iterator[Claim]:
    if use.subject.type.is_a(*named(PACKAGES, "RouterFunction")):
        yield served(use)
        for match, handler, filters in _routes(use.subject.returned):
            verb = match.verb or ANY_METHOD
            runs = running(handler, f"{verb} {spelled(match.path)}")
            yield Route(application(use), ((verb,),), match.path, runs, filters, once=True)


def _routes(function: Expression) -> list[_Found]:
    """A router function is a chain of calls. A builder may also be kept in a local variable."""
    chain: list[Use] = []
    while (call := function.made_by) and not call.callee.is_function:
        chain.insert(0, call)
        function = call.receiver
    if call:
        return _apply(chain, _routes(call.returned))
    if chain and not chain[0].arguments:
        return _apply(chain[0].result.calls, [], is_builder=True)
    return _apply(chain, [])


def _apply(calls: list[Use], found: list[_Found], *, is_builder: bool = False) -> list[_Found]:
    """A builder's filters count for all its routes, and those of a router function for the earlier ones."""
    filters: list[Datum] = []
    for call in calls:
        name, given = call.callee.name, call.arguments
        if name in VERBS and given:
            matches = [Match(name)]
            for predicate in given[:-1]:
                matches = [inner.within(outer) for outer in matches for inner in matches_of(predicate)]
            found += [_Found(match, given[-1]) for match in matches]
        elif name in ("route", "andRoute") and len(given) > 1:
            found += [_Found(match, given[1]) for match in matches_of(given[0])]
        elif name in ("nest", "andNest", "path") and len(given) > 1:
            inner = _nested(given[1])
            found += [
                each._replace(match=each.match.within(outer))
                for outer in matches_of(given[0])
                for each in inner
            ]
        elif name in ("add", "and", "andOther") and given:
            found += _routes(given[0])
        elif name in ("filter", "before") and given and is_builder:
            filters.append(running(given[0], name))
        elif name == "filter" and given:
            found = [each._replace(filters=(running(given[0]), *each.filters)) for each in found]
    return [each._replace(filters=(*filters, *each.filters)) for each in found]


def _nested(given: Expression) -> list[_Found]:
    """A router function, a supplier of one, or a consumer of a builder."""
    if given.parameters:
        return _apply(given.parameters[0].calls, [], is_builder=True)
    return _routes(given.returned if given.is_function else given)


def matches_of(predicate: Expression) -> list[Match]:
    """What a path or a predicate asks of a request. There is one for each side of an `or`."""
    call = predicate.made_by
    if call is None or predicate.is_text:
        return [Match(path=predicate.template if predicate.is_a("java.lang.String") else ())]
    name, first = call.callee.name, call.argument(0)
    if name == "or":
        return list(dict.fromkeys([*matches_of(call.receiver), *matches_of(first)]))
    if name == "and":
        return [inner.within(outer) for outer in matches_of(call.receiver) for inner in matches_of(first)]
    if name in (*VERBS, "path"):
        return [Match("" if name == "path" else name, first.template)]
    return [Match(first.name if name == "method" else "")]


FUNCTIONAL = Framework(
    "spring-functional",
    "java",
    rules={"org.springframework.context.annotation.Bean": _bean},
    urls=attrs.evolve(SPRING_URLS, first_match=True),
    types=frozenset(named(PACKAGES, "RouterFunction")),
    sources=dict.fromkeys(
        named(named(PACKAGES, "ServerRequest"), "pathVariable", "param", "queryParam", "body"), "request"
    ),
)
