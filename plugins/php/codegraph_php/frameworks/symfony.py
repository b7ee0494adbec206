"""Symfony: routes from attributes, annotations and YAML, commands, templates and requests."""

import posixpath
from collections.abc import Iterator
from functools import partial
from typing import Any

import yaml

from codegraph.plugin import EdgeKind, Expression, Framework, UrlRules, Use, join_path, named, under, urls
from codegraph.plugin.findings import (
    ANY_METHOD,
    URL_NAMES,
    ByName,
    Claim,
    Datum,
    Entry,
    Named,
    Route,
    Router,
    Template,
    merged,
    spelled,
)
from codegraph_php.frameworks.reading import effect, method, request, stubs, texts
from codegraph_php.names import dotted

_ROUTES = named(["Symfony.Component.Routing"], "Attribute.Route", "Annotation.Route")
_CONTROLLER = ["Symfony.Bundle.FrameworkBundle.Controller.AbstractController"]
_CLIENTS = (
    "Symfony.Bundle.FrameworkBundle.KernelBrowser",
    "Symfony.Contracts.HttpClient.HttpClientInterface",
)
_CONFIGURATION = "**/config/routes{,/*}.{yaml,yml}"
_APPLICATION = Datum(("symfony",))


def _configured(text: str) -> dict[str, dict[str, Any]]:
    entries = yaml.load(text, yaml.BaseLoader)
    return (
        {name: each for name, each in entries.items() if isinstance(each, dict)}
        if isinstance(entries, dict)
        else {}
    )


def _imported_prefix(use: Use) -> str:
    """The prefix with which the configuration imports the controllers of this file."""
    for path, entries in use.read(_CONFIGURATION, _configured).items():
        for entry in entries.values():
            resource = entry.get("resource")
            folder = str(resource.get("path") if isinstance(resource, dict) else resource)
            within = join_path(posixpath.dirname(path), folder.partition("*")[0])
            is_imported = folder == "routing.controllers" or f"{use.file}/".startswith(f"{within}/")
            if is_imported and isinstance(prefix := entry.get("prefix"), str):
                return prefix.rstrip("/")
    return ""


def _routes_of(owner: Expression) -> list[Use]:
    return [each for each in owner.decorators if each.name in _ROUTES]


def _route(use: Use) -> Iterator[Claim]:
    """On a class, it is the prefix of the methods' routes, or else the route of `__invoke`."""
    handler = method(use.subject, "__invoke") if use.subject.is_class else use.subject
    if not handler or (use.subject.is_class and _routes_of(handler)):
        return
    outer = [] if use.subject.is_class else _routes_of(handler.owner)[:1]

    def joined(position: int, keyword: str, own: Expression) -> Template:
        return merged(
            [*(part for each in outer for part in each.argument(position, keyword).template), *own.template]
        )

    verbs = [verb for each in (*outer, use) for verb in texts(each.argument(None, "methods"))]
    guards = [
        each for owner in (handler.owner, handler) for each in owner.decorators if each.method == "IsGranted"
    ]
    for path in use.argument(0, "path").items or [use.argument(0)]:
        full = merged((_imported_prefix(use), *joined(0, "path", path)))
        name = spelled(joined(1, "name", use.argument(1, "name")))
        yield from _claims(verbs, full, handler, name, [Datum(actor=each.name) for each in guards])


def _claims(
    verbs: list[str], path: Template, handler: Expression, name: str, guards: list[Datum]
) -> Iterator[Claim]:
    yield Router(_APPLICATION, root=True)
    methods = tuple([(verb,) for verb in verbs or [ANY_METHOD]])
    yield Route(_APPLICATION, methods, path, handler.datum(), tuple(guards), once=True)
    yield Named(URL_NAMES, (name,), handler.id)


def _routes_in_yaml(use: Use) -> Iterator[Claim]:
    owner = use.subject.field(posixpath.basename(use.file).removesuffix(".php"))
    for entries in use.read(_CONFIGURATION, _configured).values() if owner.is_class else ():
        for name, entry in entries.items():
            controller, _, action = str(entry.get("controller")).partition("::")
            verbs, path = entry.get("methods", []), entry.get("path")
            if dotted(controller) == owner.qualified_name and (
                handler := method(owner, action or "__invoke")
            ):
                listed = verbs.split("|") if isinstance(verbs, str) else list(map(str, verbs))
                for each in path.values() if isinstance(path, dict) else [path]:
                    yield from _claims(listed, (str(each),), handler, name, [])


def _command(use: Use) -> Iterator[Claim]:
    if handler := method(use.subject, "execute") or method(use.subject, "__invoke"):
        yield Entry("command", handler.datum(), use.argument(0, "name").template)


def _message_handler(use: Use) -> Iterator[Claim]:
    if handler := method(use.subject, "__invoke") if use.subject.is_class else use.subject:
        yield Entry("task", handler.datum(), (handler.owner.name,))


def _link(use: Use) -> Iterator[Claim]:
    yield ByName(URL_NAMES, use.argument(0, "route").template, EdgeKind.LINKS)


SYMFONY = Framework(
    "symfony",
    "php",
    modules=("Symfony",),
    rules={
        **dict.fromkeys(_ROUTES, _route),
        "Symfony.Component.Console.Attribute.AsCommand": _command,
        "Symfony.Component.Messenger.Attribute.AsMessageHandler": _message_handler,
        **under(
            [*_CONTROLLER, "Twig.Environment"], {"render renderView": partial(effect, "template", 0, "")}
        ),
        **under(_CONTROLLER, {"redirectToRoute generateUrl": _link}),
        **under(_CLIENTS, {"request jsonRequest xmlHttpRequest": request}),
    },
    conventions={"**/Controller/**/*.php": _routes_in_yaml},
    stubs=stubs("symfony"),
    urls=UrlRules(
        {
            r"\{[\w:.]+<\\d\+>\}": urls.NUMBER,
            r"\{[^{}<]*<.*?>[^{}]*\}": urls.CONSTRAINED,
            r"\{[^{}]*\}": urls.PARAMETER,
        }
    ),
    sources=dict.fromkeys(
        named(
            ["Symfony.Component.HttpFoundation.Request"],
            "query",
            "request",
            "get",
            "getContent",
            "getPayload",
        ),
        "request",
    ),
)
