"""Spring MVC and WebFlux controllers, with the filters and interceptors of their own project."""

import re
from collections.abc import Iterator
from itertools import product

from codegraph.plugin import Expression, Framework, Use, named, under
from codegraph.plugin.findings import Claim, Datum, Effect, Middleware, Route, Router, Template, merged
from codegraph_java.frameworks.annotations import configured, find, hierarchy
from codegraph_java.names import method_name

_SPRING = "org.springframework"
_WEB = f"{_SPRING}.web.bind.annotation"
_SERVLETS = ("jakarta.servlet", "javax.servlet")
_CONTROLLERS = (f"{_WEB}.RestController", f"{_SPRING}.stereotype.Controller")
_MAPPINGS = named(
    [_WEB], *[f"{verb}Mapping" for verb in ("Request", "Get", "Post", "Put", "Patch", "Delete")]
)
_FEIGN = f"{_SPRING}.cloud.openfeign.FeignClient"
_GUARDS = (
    *named([f"{_SPRING}.security.access"], "prepost.PreAuthorize", "annotation.Secured"),
    *named(["jakarta.annotation.security", "javax.annotation.security"], "RolesAllowed"),
)
_FILTERS = (
    *named(_SERVLETS, "Filter", "GenericFilter", "http.HttpFilter"),
    *named([f"{_SPRING}.web.filter"], "OncePerRequestFilter", "GenericFilterBean"),
)
_REGISTRY = f"{_SPRING}.web.servlet.config.annotation.InterceptorRegistry"
_REGISTRATION = f"{_SPRING}.web.servlet.config.annotation.InterceptorRegistration"
_REQUEST_DATA = (
    "getParameter getParameterValues getParameterMap getParameterNames getHeader getHeaders getCookies"
    " getQueryString getRequestURI getRequestURL getPathInfo getInputStream getReader getPart getParts"
)


def _mapping(use: Use) -> Iterator[Claim]:
    """A controller's method is a route, and a Feign client's is a request."""
    method = use.subject
    types = hierarchy(method.owner) if method.is_function else []
    if find(types, _CONTROLLERS) and not types[0].is_abstract:
        yield from _routes(use, types, method, use)
    elif client := find(types[:1], [_FEIGN]):
        base = configured(client.argument(None, "path").template)
        for verb, path in product(_verbs(use) or [("GET",)], _paths(use)):
            yield Effect("request", merged((*base, *path)), verb)


def _controller(use: Use) -> Iterator[Claim]:
    """The routes whose mapping has no site in the class: it is inherited, or on one of our annotations."""
    controller = use.subject
    types, own = hierarchy(controller), controller.datum().actor
    names = [] if controller.is_abstract else controller.fields
    for method in [each for name in names for each in controller.field(name).items]:
        is_own = method.owner.datum().actor == own
        if is_own and any(annotation.name in _MAPPINGS for annotation in method.decorators):
            continue
        overridden = [
            each
            for type in types
            for each in type.field(method_name(method.name)).items
            if len(each.parameters) == len(method.parameters)
        ]
        if method.is_function and (mapping := find([method, *overridden], _MAPPINGS)):
            yield from _routes(use, types, method, mapping)


def _routes(use: Use, types: list[Expression], method: Expression, mapping: Use) -> Iterator[Claim]:
    shared, guard = find(types, _MAPPINGS), find([method, *types], _GUARDS)
    verbs = tuple(dict.fromkeys([*(_verbs(shared) if shared else ()), *_verbs(mapping)])) or (("ANY",),)
    guards = (guard.callee.datum(),) if guard else ()
    yield Router(_application(use), root=True)
    for prefix, path in product(_paths(shared) if shared else [()], _paths(mapping)):
        yield Route(_application(use), verbs, _joined(prefix, path), method.datum(), guards)


def _application(use: Use) -> Datum:
    """Each Maven or Gradle project stands for one application. Its tests have one of their own."""
    return Datum((f"{''.join(re.findall(r'^(?:.*/)?src/[^/]*', use.file))}#spring",))


def _verbs(mapping: Use) -> list[Template]:
    verb = mapping.method.removesuffix("Mapping").upper()
    listed = mapping.argument(None, "method").items
    return [(each.name or None,) for each in listed] if verb == "REQUEST" else [(verb,)]


def _paths(mapping: Use) -> list[Template]:
    return [configured(each.template) for each in mapping.argument(None, "value", "path").items] or [()]


def _joined(prefix: Template, path: Template) -> Template:
    parts = merged((*prefix, "/", *path)) if prefix and path else prefix or path
    return tuple([re.sub("//+", "/", part) if isinstance(part, str) else part for part in parts])


def _component(use: Use) -> Iterator[Claim]:
    """A filter that is a bean runs for every request."""
    if use.subject.is_class and use.subject.is_a(*_FILTERS):
        runs = _running(use.subject, "doFilterInternal", "doFilter")
        yield Middleware(_application(use), runs, ordered=False, rank=-1)


def _interceptor(use: Use) -> Iterator[Claim]:
    def patterns(method: str) -> tuple[Template, ...]:
        given = [each for call in use.sequels if call.method == method for each in call.arguments]
        return tuple([_pattern(item.template) for each in given for item in _listed(each)])

    yield Middleware(
        _application(use),
        _running(use.argument(0), "preHandle"),
        ordered=False,
        patterns=patterns("addPathPatterns"),
        exceptions=patterns("excludePathPatterns"),
    )


def _listed(given: Expression) -> list[Expression]:
    call = given.made_by
    return call.arguments if call and call.method in ("of", "asList") else given.items


def _pattern(text: Template) -> Template:
    """A lone `*` is one segment."""
    return tuple([re.sub(r"(?<!\*)\*(?!\*)", "{}", part) if isinstance(part, str) else part for part in text])


def _running(middleware: Expression, *methods: str) -> tuple[Datum, ...]:
    own = [method for name in methods if (method := middleware.field(method_name(name)))]
    return ((own[0] if own else middleware).datum(),)


SPRING = Framework(
    "spring",
    "java",
    rules={
        **dict.fromkeys(_MAPPINGS, _mapping),
        **dict.fromkeys(_CONTROLLERS, _controller),
        f"{_SPRING}.stereotype.Component": _component,
        f"{_REGISTRY}.addInterceptor": _interceptor,
    },
    results={
        f"{_REGISTRY}.addInterceptor": _REGISTRATION,
        **under([_REGISTRATION], {"addPathPatterns excludePathPatterns order": _REGISTRATION}),
    },
    types=frozenset({_FEIGN, f"{_WEB}.RequestMethod", *_GUARDS, *_FILTERS}),
    sources={
        **under(named(_SERVLETS, "ServletRequest", "http.HttpServletRequest"), {_REQUEST_DATA: "request"}),
        **under([f"{_SPRING}.web.multipart.MultipartFile"], {"getOriginalFilename getBytes": "request"}),
    },
)
