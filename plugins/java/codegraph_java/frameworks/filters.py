"""Servlet filters, WebFlux filters and Spring's interceptors, in the order in which they run."""

from collections.abc import Iterator

from codegraph.plugin import Expression, Use, named, under
from codegraph.plugin.findings import Claim, Middleware, Template, spelled
from codegraph_java.frameworks.annotations import FILTER_RANK, ORDER, listed, order_in, order_of, running
from codegraph_java.frameworks.projects import application, spring_framework
from codegraph_java.frameworks.settings import configured

_SPRING = "org.springframework"
_SERVLETS = ("jakarta.servlet", "javax.servlet")
_FILTERS = (
    *named(_SERVLETS, "Filter", "GenericFilter", "http.HttpFilter"),
    *named([f"{_SPRING}.web"], "filter.OncePerRequestFilter", "filter.GenericFilterBean", "server.WebFilter"),
)
_FILTER_BEAN = f"{_SPRING}.boot.web.servlet.FilterRegistrationBean"
_REGISTRY = f"{_SPRING}.web.servlet.config.annotation.InterceptorRegistry"
_REGISTRATION = f"{_SPRING}.web.servlet.config.annotation.InterceptorRegistration"


def _bean(use: Use) -> Iterator[Claim]:
    """A filter that is a bean runs for every request."""
    subject = use.subject
    made = subject.type if subject.is_function else subject
    if made.is_a(*_FILTERS):
        yield _filter(use, subject.returned if subject.is_function else subject, order_of(subject), [])


def _annotated(use: Use) -> Iterator[Claim]:
    yield _filter(use, use.subject, order_of(use.subject), [use.argument(None, "value", "urlPatterns")])


def _registered(use: Use) -> Iterator[Claim]:
    calls = {call.callee.name: call for call in use.sequels}
    filter = calls["setFilter"].argument(0) if "setFilter" in calls else use.argument(0)
    if filter and not ("setEnabled" in calls and calls["setEnabled"].argument(0).text == "false"):
        order = order_in(calls["setOrder"].argument(0)) if "setOrder" in calls else order_of(filter)
        yield _filter(use, filter, order, _given(use, "addUrlPatterns", "setUrlPatterns"))


def _filter(use: Use, filter: Expression, order: int, urls: list[Expression]) -> Middleware:
    """In a servlet's pattern, `/*` stands for all that lies below."""
    patterns = [
        (f"{text}*" if (text := spelled(each)).endswith("/*") else text,) for each in _patterns(use, urls)
    ]
    return Middleware(
        application(use),
        (running(filter),),
        ordered=False,
        rank=FILTER_RANK + order,
        patterns=tuple(patterns),
    )


def _interceptor(use: Use) -> Iterator[Claim]:
    yield Middleware(
        application(use),
        (running(use.argument(0)),),
        ordered=False,
        patterns=_patterns(use, _given(use, "addPathPatterns")),
        exceptions=_patterns(use, _given(use, "excludePathPatterns")),
        order=next(map(order_in, _given(use, "order")), 0),
    )


def _given(use: Use, *methods: str) -> list[Expression]:
    return [each for call in use.sequels if call.callee.name in methods for each in call.arguments]


def _patterns(use: Use, given: list[Expression]) -> tuple[Template, ...]:
    return tuple([configured(use, item.template) for each in given for item in listed(each)])


FILTERS = spring_framework(
    rules={
        **under([_SPRING], {"stereotype.Component context.annotation.Bean": _bean}),
        **under(_SERVLETS, {"annotation.WebFilter": _annotated}),
        _FILTER_BEAN: _registered,
        f"{_REGISTRY}.addInterceptor": _interceptor,
    },
    results={
        f"{_REGISTRY}.addInterceptor": _REGISTRATION,
        **under([_REGISTRATION], {"addPathPatterns excludePathPatterns order": _REGISTRATION}),
    },
    types=frozenset({*_FILTERS, ORDER}),
)
