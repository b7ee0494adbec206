"""Spring MVC and WebFlux controllers, the prefixes of their paths, and the views that they render."""

import re
from collections.abc import Iterator
from itertools import accumulate, product

from codegraph.plugin import Expression, Use, named, under
from codegraph.plugin.findings import Claim, Effect, Mount, Route, Router, Template, merged, spelled
from codegraph_java.frameworks.annotations import declarations, find, hierarchy, joined, methods, package_of
from codegraph_java.frameworks.projects import application, libraries, spring_framework
from codegraph_java.frameworks.settings import configured, setting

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
    *[
        f"org.apache.shiro.authz.annotation.Requires{each}"
        for each in ("Authentication", "Permissions", "Roles")
    ],
    *[f"cn.dev33.satoken.annotation.SaCheck{each}" for each in ("Login", "Permission", "Role")],
)
_MODEL = (f"{_WEB}.ModelAttribute",)
_BODY = (f"{_WEB}.RestController", f"{_WEB}.ResponseBody")
_CONFIGURERS = named(
    [f"{_SPRING}.web"], "servlet.config.annotation.PathMatchConfigurer", "reactive.config.PathMatchConfigurer"
)
_VIEW = f"{_SPRING}.web.servlet.ModelAndView"
_ENGINES = named(
    ["org.thymeleaf"],
    "TemplateEngine",
    "ITemplateEngine",
    "spring5.SpringTemplateEngine",
    "spring6.SpringTemplateEngine",
)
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
        base = configured(use, client.argument(None, "path").template)
        for verb, path in product(_verbs(use) or [("GET",)], _paths(use, use)):
            yield Effect("request", merged((*base, *path)), verb)


def _controller(use: Use) -> Iterator[Claim]:
    """The routes whose mapping has no site in the class: it is inherited, or on one of our annotations."""
    controller = use.subject
    types, own = hierarchy(controller), controller.datum().actor
    for method in [] if controller.is_abstract else methods(controller):
        is_own = method.owner.datum().actor == own
        if is_own and any(annotation.name in _MAPPINGS for annotation in method.decorators):
            continue
        if mapping := find(declarations(method, types), _MAPPINGS):
            yield from _routes(use, types, method, mapping)


def _routes(use: Use, types: list[Expression], method: Expression, mapping: Use) -> Iterator[Claim]:
    shared, guard = find(types, _MAPPINGS), find([method, *types], _GUARDS)
    verbs = tuple(dict.fromkeys([*(_verbs(shared) if shared else ()), *_verbs(mapping)])) or (("ANY",),)
    # The methods that fill the model run before each handler of their controller.
    before = [each for each in methods(types[0]) if find([each], _MODEL) and not find([each], _MAPPINGS)]
    guards = tuple([each.datum() for each in (*before, *([guard.callee] if guard else []))])
    # An aspect may act on any of the repository's own annotations.
    own = [each.callee for place in (types[0], method) for each in place.decorators if each.callee.is_class]
    yield served(use)
    for prefix, path in product(_paths(use, shared) if shared else [()], _paths(use, mapping)):
        yield Route(
            application(use),
            verbs,
            joined(prefix, path),
            method.datum(),
            guards,
            once=True,
            labels=_labels(types),
            hooks=tuple([each.datum() for each in own]),
        )
    if not find([method, *types], _BODY) and method.type.is_a("java.lang.String"):
        yield from _views(method.returned, method.id)


def served(use: Use) -> Router:
    """The application of the use's project, under the paths that its settings give it."""
    return Router(
        application(use), joined(context_path(use), setting(use, "spring.mvc.servlet.path")), root=True
    )


def context_path(use: Use) -> Template:
    """The path at which the server holds the application of the use's project."""
    return setting(use, "server.servlet.context-path", "server.context-path", "spring.webflux.base-path")


def _boot_application(use: Use) -> Iterator[Claim]:
    """It serves the controllers, and runs the filters, of the projects that it depends on."""
    yield served(use)
    for library in libraries(use):
        yield Mount(application(use), library, replaces=True, shares=True)


def _verbs(mapping: Use) -> list[Template]:
    verb = mapping.method.removesuffix("Mapping").upper()
    listed = mapping.argument(None, "method").items
    return [(each.name or None,) for each in listed] if verb == "REQUEST" else [(verb,)]


def _paths(use: Use, mapping: Use) -> list[Template]:
    return [configured(use, each.template) for each in mapping.argument(None, "value", "path").items] or [()]


def _labels(types: list[Expression]) -> tuple[str, ...]:
    """What `addPathPrefix` may select a controller by: its annotations, its types and its packages."""
    annotations = [each.callee for type in types for each in type.decorators]
    inner = [each.callee for annotation in annotations for each in annotation.decorators]
    packages = accumulate(types[0].qualified_name.split(".")[:-1], "{}.{}".format)
    return ("Controller", *[each.name for each in (*annotations, *inner, *types)], *packages)


def _prefix(use: Use) -> Iterator[Claim]:
    """The test is a `HandlerTypePredicate`, or a lambda such as `c -> c.isAnnotationPresent(A.class)`."""
    test = use.argument(1)
    call = (test.returned if test.is_function else test).made_by
    is_package = call is not None and call.callee.name == "forBasePackageClass"
    labels = [
        package_of(type) if is_package else type.name
        for argument in (call.arguments if call else ())
        for type in argument.classes
    ] or [each.text or each.name for each in (call.arguments if call else ())]
    yield Router(
        application(use), configured(use, use.argument(0).template), labels=tuple(labels) or ("Controller",)
    )


def _views(name: Expression, of: str = "") -> Iterator[Claim]:
    """A view's name may end in a fragment, as in `cart :: total`."""
    for text in name.templates:
        if any(text) and not spelled(text).startswith(("redirect:", "forward:")):
            yield Effect("template", (re.sub(r"\s*::.*", "", spelled(text)),), of=of)


SPRING = spring_framework(
    rules={
        **dict.fromkeys(_MAPPINGS, _mapping),
        **dict.fromkeys(_CONTROLLERS, _controller),
        f"{_SPRING}.boot.autoconfigure.SpringBootApplication": _boot_application,
        **under(_CONFIGURERS, {"addPathPrefix": _prefix}),
        **dict.fromkeys(
            (_VIEW, f"{_VIEW}.setViewName", *named(_ENGINES, "process")), lambda use: _views(use.argument(0))
        ),
    },
    results=under(_CONFIGURERS, {"addPathPrefix": _CONFIGURERS[0]}),
    types=frozenset({_FEIGN, f"{_WEB}.RequestMethod", *_GUARDS, *_BODY, *_MODEL}),
    sources={
        **under(named(_SERVLETS, "ServletRequest", "http.HttpServletRequest"), {_REQUEST_DATA: "request"}),
        **under([f"{_SPRING}.web.multipart.MultipartFile"], {"getOriginalFilename getBytes": "request"}),
    },
)
