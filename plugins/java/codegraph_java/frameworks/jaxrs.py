"""JAX-RS resources and filters, as Jersey, RESTEasy, Quarkus and Dropwizard serve them."""

from collections.abc import Iterator

from codegraph.plugin import Expression, Framework, UrlRules, Use, named, urls
from codegraph.plugin.findings import Claim, Effect, Middleware, Route, Router, Template
from codegraph_java.frameworks.annotations import (
    declarations,
    declared_types,
    find,
    hierarchy,
    joined,
    methods,
    running,
)
from codegraph_java.frameworks.projects import application, builds_with
from codegraph_java.frameworks.settings import setting

_PACKAGES = ("jakarta.ws.rs", "javax.ws.rs")
_PATH = named(_PACKAGES, "Path")
_VERBS = named(_PACKAGES, "GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS")
_SECURITY = ("jakarta.annotation.security", "javax.annotation.security")
_ACCESS = (*named(_SECURITY, "RolesAllowed", "DenyAll", "PermitAll"), "io.quarkus.security.Authenticated")
_CLIENT = "org.eclipse.microprofile.rest.client.inject.RegisterRestClient"
_RUNTIMES = (
    "ws.rs",
    "jersey",
    "resteasy",
    "quarkus",
    "dropwizard",
    "cxf",
    "jakartaee",
    "javaee",
    "microprofile",
)
_NAME_BINDING = named(_PACKAGES, "NameBinding")


def _annotated(use: Use) -> Iterator[Claim]:
    yield from _resource(use, use.subject)


def _resource(use: Use, subject: Expression) -> Iterator[Claim]:
    """A class with a `@Path` of its own, or from a supertype, is served. A client's methods are requests."""
    path = find(hierarchy(subject), _PATH) if subject.is_class else None
    prefix = path.argument(None, "value").template if path else ()
    if path and find([subject], [_CLIENT]):
        for route in _routes(use, subject, prefix, ()):
            yield Effect("request", route.path, route.methods[0], of=route.handler.actor)
    elif path and not subject.is_abstract:
        base = setting(use, "quarkus.rest.path", "quarkus.resteasy.path", "spring.jersey.application-path")
        yield Router(application(use, "jax-rs"), base, root=True)
        yield from _routes(use, subject, prefix, ())


def _inherited(use: Use) -> Iterator[Claim]:
    """A class may take every annotation from an interface, and so have no site that names JAX-RS."""
    for type in declared_types(use) if builds_with(use, *_RUNTIMES) else ():
        if type.bases and not any(each.name in _PATH for each in type.decorators):
            yield from _resource(use, type)


def _routes(use: Use, resource: Expression, prefix: Template, outer: tuple[str, ...]) -> Iterator[Route]:
    """A method with a path and no verb is a locator: the class of its result serves what lies below."""
    types = hierarchy(resource)
    for method in methods(resource):
        places = declarations(method, types)
        verb, own = find(places, _VERBS), find(places, _PATH)
        path = joined(prefix, own.argument(None, "value").template if own else ())
        if verb:
            access = find([*places, *types], _ACCESS)
            guards = [access.callee.datum()] if access and access.method != "PermitAll" else []
            labels = tuple(_bindings([*places, *types]))
            yield Route(
                application(use, "jax-rs"),
                ((verb.method,),),
                path,
                method.datum(),
                tuple(guards),
                labels=labels,
            )
        elif own and resource.id not in outer:
            for inner in method.type.classes[:1]:
                yield from _routes(use, inner, path, (*outer, resource.id))


def _bindings(subjects: list[Expression]) -> list[str]:
    """The repository's annotations that tie a filter to resources."""
    annotations = [each.callee for subject in subjects for each in subject.decorators]
    return [each.id for each in annotations if each.is_class and find([each], _NAME_BINDING)]


def _filter(use: Use) -> Iterator[Claim]:
    if not use.subject.is_abstract:
        labels = tuple(_bindings([use.subject]))
        yield Middleware(application(use, "jax-rs"), (running(use.subject),), ordered=False, labels=labels)


def _application(use: Use) -> Iterator[Claim]:
    yield Router(application(use, "jax-rs"), use.argument(None, "value").template)


JAX_RS = Framework(
    "jax-rs",
    "java",
    rules={
        **dict.fromkeys(_PATH, _annotated),
        **dict.fromkeys(named(_PACKAGES, "ApplicationPath"), _application),
    },
    subclasses=dict.fromkeys(named(_PACKAGES, "container.ContainerRequestFilter"), _filter),
    urls=UrlRules(
        {
            r"\{\s*\w+\s*:\s*\.[*+]\s*\}": urls.REST,
            r"\{\s*\w+\s*:\s*(?:\\d|\[0-9\])\+\s*\}": urls.NUMBER,
            **urls.BRACES,
        }
    ),
    conventions={"*.java": _inherited},
    types=frozenset({_CLIENT, *_VERBS, *_ACCESS, *_NAME_BINDING}),
)
