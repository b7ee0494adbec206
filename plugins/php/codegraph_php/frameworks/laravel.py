"""Laravel beyond routes and models: jobs, commands, events, views, settings, SQL and requests."""

import posixpath
import re
from collections.abc import Iterator
from functools import partial

from codegraph.plugin import EdgeKind, Framework, Sink, Use, named, plain, under
from codegraph.plugin.findings import URL_NAMES, ById, ByName, Claim, Entry, Named
from codegraph_php.frameworks.reading import effect, method, request, stubs
from codegraph_php.frameworks.standard import VERBS

DB = ("DB", "Illuminate.Support.Facades.DB")
_HTTP = ("Illuminate.Support.Facades.Http", "Illuminate.Http.Client.PendingRequest")
_TEST = ["Illuminate.Foundation.Testing.TestCase"]
_REQUESTS = ("request", "Illuminate.Http.Request", "Illuminate.Support.Facades.Request")
_STATEMENTS = "select selectOne scalar insert update delete statement unprepared"
_CLIENT_OPTIONS = "withToken withHeaders withBasicAuth withOptions acceptJson asJson asForm timeout retry"
_EVENTS, _SERVICES = "laravel event", "laravel service"
_DISCOVERED = "Policies,Listeners,Observers,Providers,View/Components,Livewire,factories,seeders"


def _command(use: Use) -> Iterator[Claim]:
    signature = use.subject.field("signature").text or use.subject.field("name").text or ""
    if signature.split() and (handler := method(use.subject, "handle") or method(use.subject, "__invoke")):
        yield Entry("command", handler.datum(), (signature.split()[0],))


def _queued(use: Use) -> Iterator[Claim]:
    if handler := method(use.subject, "handle"):
        yield Entry("task", handler.datum(), (use.subject.name,))


def _dispatch(use: Use) -> Iterator[Claim]:
    """A job runs its `handle`, and an event its listeners."""
    given = use.receiver if use.receiver.is_class else use.argument(0)
    for each in given.classes:
        handler = method(each, "handle").id
        yield ById(handler, EdgeKind.CALLS) if handler else ByName(_EVENTS, (each.id,), EdgeKind.CALLS)


def _discovered(use: Use) -> Iterator[Claim]:
    """Laravel finds these classes by their folder. A listener hears the event that its method takes."""
    owner = use.subject.field(posixpath.basename(use.file).removesuffix(".php"))
    if owner.is_class and any(use.read("composer.json", _requires_laravel).values()):
        yield ById(owner.id)
        for handler in [method(owner, name) for name in ("handle", "__invoke")]:
            events = [each for parameter in handler.parameters[:1] for each in parameter.classes]
            yield from (Named(_EVENTS, (event.id,), handler.id) for event in events)


def _requires_laravel(manifest: str) -> bool:
    return re.search(r'"(laravel/framework|illuminate/\w+)"', manifest) is not None


def _facade(use: Use) -> Iterator[Claim]:
    """A facade passes the call to a class, or to what the container has under a name."""
    accessor = method(use.receiver, "getFacadeAccessor").returned
    if target := method(accessor, use.method).id if accessor.is_class else "":
        yield ById(target, EdgeKind.CALLS)
    elif accessor.text:
        yield ByName(_SERVICES, (f"{accessor.text} {use.method}",), EdgeKind.CALLS)


def _binding(use: Use) -> Iterator[Claim]:
    name, given = use.argument(0).text, use.argument(1)
    for service in (given.returned if given.is_function else given).classes if name else ():
        for found in [method(service, plain(field)) for field in service.fields]:
            yield from [Named(_SERVICES, (f"{name} {found.name}",), found.id)] if found else ()


def _link(use: Use) -> Iterator[Claim]:
    yield ByName(URL_NAMES, use.argument(0, "name").template, EdgeKind.LINKS)


LARAVEL = Framework(
    "laravel services",
    "php",
    modules=("Illuminate",),
    rules={
        "env": partial(effect, "env", 0, ""),
        **dict.fromkeys(("view", "Illuminate.Support.Facades.View.make"), partial(effect, "template", 0, "")),
        "Illuminate.Support.Facades.Facade.*()": _facade,
        **under(["Illuminate.Contracts.Foundation.Application"], {"bind singleton scoped": _binding}),
        "abort": partial(effect, "error", 1, ""),
        **under(DB, {_STATEMENTS: partial(effect, "sql", 0, "")}),
        **under([*_HTTP, *_TEST], {f"{v} {v}Json": partial(effect, "request", 0, v.upper()) for v in VERBS}),
        **under(_TEST, {"call json": request}),
        **dict.fromkeys(("route", "to_route", "Illuminate.Routing.Redirector.route"), _link),
        **dict.fromkeys(("dispatch", "dispatch_sync", "event", "*.dispatch", "*.dispatchSync"), _dispatch),
    },
    subclasses={"Illuminate.Console.Command": _command, "Illuminate.Contracts.Queue.ShouldQueue": _queued},
    conventions={f"**/{{{_DISCOVERED}}}/**/*.php": _discovered},
    stubs=stubs("laravel", "laravel_helpers"),
    results={
        **under(_TEST, {f"{verb} {verb}Json call json": "Illuminate.Testing.TestResponse" for verb in VERBS}),
        **under(_HTTP, {_CLIENT_OPTIONS: _HTTP[1]}),
        "redirect": "Illuminate.Routing.Redirector",
    },
    sources=dict.fromkeys(
        ("request", *named(_REQUESTS[1:], "input", "get", "query", "post", "all", "string", "header")),
        "request",
    ),
    sinks={
        **under(DB, {f"{_STATEMENTS} raw": [Sink("sql")]}),
        **dict.fromkeys(named(_HTTP, *VERBS), (Sink("url"),)),
    },
)
