"""What ASP.NET Core's rules share. Each project stands for one application."""

import posixpath
import re
from functools import partial

from codegraph.plugin import Expression, Framework, UrlRules, Use, urls
from codegraph.plugin.findings import Datum, Router, slot
from codegraph_csharp.frameworks.attributes import attributes, find, methods_named
from codegraph_csharp.projects import Solution, read_manifest

ASPNET = "Microsoft.AspNetCore"
MVC = f"{ASPNET}.Mvc"

AUTHORIZE = Datum(actor=f"{ASPNET}.Authorization.Authorize")
"""The one guard for every way of requiring authorisation."""

AUTHORIZING = "authorize"
"""The slot of that guard, which an anonymous route does not leave open."""

_AUTHORIZE, _ANONYMOUS = attributes(f"{ASPNET}.Authorization", "Authorize", "AllowAnonymous")
_FORGERY = attributes(MVC, "ValidateAntiForgeryToken", "AutoValidateAntiforgeryToken")
_FACTORIES = attributes(MVC, "ServiceFilter", "TypeFilter")
_RUNNING = (
    *("InvokeAsync", "Invoke", "OnAuthorizationAsync", "OnAuthorization", "OnResourceExecutionAsync"),
    *("OnResourceExecuting", "OnActionExecutionAsync", "OnActionExecuting"),
)
_URLS = UrlRules(
    {
        "|".join(map(re.escape, urls.OPTIONAL)): str,
        r"/\{\*[^{}]*\}": urls.optional(f"/{urls.REST}"),
        r"/\{\w+(?::[^{}]*)?(?:\?|=[^{}]*)\}": urls.optional(f"/{urls.PARAMETER}"),
        r"\{\w+:(?:long|min\(\d+\))\}": urls.NUMBER,
        r"\{\w+:guid\}": urls.parameter("0-9a-fA-F-", exact=False),
        **urls.BRACES,
    },
    ignores_case=True,
)

GUARD_TYPES = frozenset({_AUTHORIZE, _ANONYMOUS, *_FORGERY, *_FACTORIES})

aspnet_framework = partial(
    Framework,
    "aspnet",
    "csharp",
    urls=_URLS,
)
"""Makes one part of the description of ASP.NET Core."""


def solution(use: Use) -> Solution:
    """The projects of the repository."""
    return Solution(use.read("*.csproj", read_manifest))


def application(use: Use, part: str = "") -> Datum:
    """The router of the use's project, or that of its `controllers` or `pages`."""
    return _router(solution(use).project_of(use.file), part)


def served(use: Use, part: str = "") -> Router:
    """The claim that a router is served, even if no code is seen to map it."""
    return Router(application(use, part), root=True)


def libraries(use: Use, part: str) -> list[Datum]:
    """That part of each project that the use's own refers to."""
    projects = solution(use)
    own = projects.project_of(use.file)
    return [_router(each, part) for each in projects.distances(own) if own and each not in ("", own)]


def _router(project: str, part: str) -> Datum:
    return Datum((f"{posixpath.dirname(project)}#aspnet {part}",))


def guards(subjects: list[Expression], *, is_anonymous: bool = False) -> tuple[Datum, ...]:
    """What the attributes of a handler and its classes run first. `[AllowAnonymous]` lifts `[Authorize]`."""
    found = []
    if not (is_anonymous or find(subjects, _ANONYMOUS)):
        found = [slot(AUTHORIZING), *[AUTHORIZE for _ in find(subjects, _AUTHORIZE)]]
    for attribute in [each for subject in subjects[::-1] for each in subject.decorators]:
        if attribute.callee.is_a(*_FACTORIES):
            given = attribute.type_arguments or attribute.base_call.argument(0).classes
            found += [running(each) for each in given or [attribute.callee]]
        elif attribute.name in _FORGERY:
            found.append(Datum(actor=attribute.name.removesuffix("Attribute")))
        elif methods_named(attribute.callee, *_RUNNING):
            found.append(running(attribute.callee))
    return tuple(found)


def running(given: Expression, label: str = "filter") -> Datum:
    """What runs for a filter or middleware: its method, if it is one of our classes or an object of one."""
    own = [] if given.is_function else [m for each in given.classes for m in methods_named(each, *_RUNNING)]
    return next(iter(own), given).datum(label)
