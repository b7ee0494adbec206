"""Minimal APIs and the middleware pipeline. An endpoint is a router too, since it takes guards."""

import re
from collections.abc import Iterator

from codegraph.plugin import Expression, Use, named, under
from codegraph.plugin.findings import ANY_METHOD, Claim, Datum, Middleware, Mount, Route, spelled
from codegraph_csharp.frameworks import aspnet
from codegraph_csharp.frameworks.aspnet import ASPNET, AUTHORIZE, AUTHORIZING, application, running, served
from codegraph_csharp.frameworks.services import REGISTRATIONS

_BUILDER, _HTTP = f"{ASPNET}.Builder", f"{ASPNET}.Http"
_MAP, _USE = f"{_BUILDER}.EndpointRouteBuilderExtensions", f"{_BUILDER}.UseExtensions"
_AUTHORIZATION = f"{_BUILDER}.AuthorizationEndpointConventionBuilderExtensions"
_FILTER = f"{_HTTP}.EndpointFilterExtensions.AddEndpointFilter"
_FLUENT = {
    _AUTHORIZATION: "RequireAuthorization AllowAnonymous",
    _USE: "Use UseMiddleware UseRouting UseAuthentication UseAuthorization UseStaticFiles UseCors"
    " UseHttpsRedirection UseExceptionHandler",
    f"{_BUILDER}.RoutingEndpointConventionBuilderExtensions": "WithName WithGroupName WithMetadata"
    " WithOpenApi DisableAntiforgery RequireCors RequireHost RequireRateLimiting HasApiVersion"
    " WithApiVersionSet",
    f"{_HTTP}.OpenApiRouteHandlerBuilderExtensions": "WithTags WithSummary WithDescription Produces Accepts"
    " ExcludeFromDescription ProducesProblem",
}
_MAKES_A_BUILDER = re.compile(r"Map(?!ToApiVersion).*|NewVersionedApi|Build|Create")
_PIPELINE = -1
"""The rank of the pipeline's middleware, which runs before any endpoint's guards."""


def _builder(given: Expression) -> Expression:
    """A builder, behind the conventions of outside libraries, which give it back."""
    while (call := given.made_by) and call.receiver and not call.callee.is_function:
        if _MAKES_A_BUILDER.fullmatch(call.callee.name):
            break
        given = call.receiver
    return given


def _application(use: Use) -> Iterator[Claim]:
    yield served(use)
    yield Mount(application(use), use.result.datum(), shares=True)


def _startup(use: Use) -> Iterator[Claim]:
    """A `Startup` class is handed its application, and `UseEndpoints` hands on the routes of that."""
    yield served(use)
    yield Mount(application(use), _builder(use.receiver).datum(), shares=True)
    for routes in use.argument(0).parameters[:1]:
        yield Mount(application(use), routes.datum())


def _group(use: Use) -> Iterator[Claim]:
    prefix = use.argument(0, "prefix").template if use.method == "MapGroup" else ()
    yield Mount(_builder(use.receiver).datum(), use.result.datum(), prefix)


def _endpoint(use: Use) -> Iterator[Claim]:
    handler, has_path = use.argument(-1, "handler"), use.method != "MapFallback" or use.argument(1)
    path = use.argument(0, "pattern").template if has_path else ("{*path}",)
    verbs = [(use.method.removeprefix("Map").removeprefix("Fallback").upper() or ANY_METHOD,)]
    if use.method == "MapMethods":
        verbs = [((each.text or each.name).upper(),) for each in use.argument(1, "methods").items]
    branch = [call.callee.name for each in handler.parameters[:1] for call in each.calls]
    if use.method == "Map" and any(name.startswith(("Use", "Run", "Map")) for name in branch):
        # The function builds a pipeline of its own, and is no handler.
        return
    guards = aspnet.guards([handler], is_anonymous=_is_anonymous(use))
    runs = handler.datum(f"{spelled(verbs[0]) if verbs else ANY_METHOD} {spelled(path)}")
    yield Mount(_builder(use.receiver).datum(), use.result.datum())
    yield Route(use.result.datum(), tuple(verbs), path, runs, guards, once=True)


def _is_anonymous(use: Use) -> bool:
    """Whether its file calls `AllowAnonymous` on an endpoint, or on a group around it."""
    own, outer = use.result.datum().objects, _builder(use.receiver).made_by
    calls = [each for each in use.sequels if each.callee.name == "AllowAnonymous"]
    return any(_builder(each.receiver).datum().objects == own for each in calls) or (
        outer is not None and outer.method == "MapGroup" and _is_anonymous(outer)
    )


def _require(use: Use) -> Iterator[Claim]:
    yield Middleware(_builder(use.receiver).datum(), (AUTHORIZE,), ordered=False, slot=AUTHORIZING)


def _fallback_policy(use: Use) -> Iterator[Claim]:
    """It guards every endpoint that does not say otherwise."""
    if use.method == "SetFallbackPolicy" or any(use.read(use.file, _sets_fallback_policy).values()):
        yield Middleware(application(use), (AUTHORIZE,), ordered=False, slot=AUTHORIZING)


def _sets_fallback_policy(source: str) -> bool:
    return re.search(r"(?m)^[^/\n]*\.FallbackPolicy\s*=(?!\s*null)", source) is not None


def _filter(use: Use) -> Iterator[Claim]:
    given = next(iter(use.type_arguments), use.argument(0))
    yield Middleware(_builder(use.receiver).datum(), (running(given),), ordered=False, rank=1)


def _middleware(use: Use) -> Iterator[Claim]:
    given = next(iter(use.type_arguments), use.argument(0))
    runs = running(given, "middleware") if given else Datum(actor=use.name)
    yield Middleware(_builder(use.receiver).datum(), (runs,), ordered=False, rank=_PIPELINE)


def _mapped(use: Use) -> Iterator[Claim]:
    """`MapControllers().RequireAuthorization()` guards them all, with those of the projects it refers to."""
    part = "pages" if use.method == "MapRazorPages" else "controllers"
    yield served(use)
    yield Mount(application(use), application(use, part))
    yield Mount(application(use, part), use.result.datum(), shares=True)
    for library in aspnet.libraries(use, part):
        yield Mount(application(use, part), library)


ENDPOINTS = aspnet.aspnet_framework(
    rules={
        **under([_BUILDER], {"WebApplicationBuilder.Build WebApplication.Create": _application}),
        f"{_BUILDER}.WebApplication.Map": _endpoint,
        **under([_MAP], {"MapGroup NewVersionedApi": _group}),
        **under([_MAP], {"Map MapGet MapPost MapPut MapDelete MapPatch MapMethods MapFallback": _endpoint}),
        **under([_USE], {"UseEndpoints": _startup, "Use UseMiddleware UseAuthentication": _middleware}),
        **under(
            [f"{_BUILDER}.ControllerEndpointRouteBuilderExtensions"],
            {"MapControllers MapControllerRoute MapDefaultControllerRoute MapRazorPages": _mapped},
        ),
        f"{_AUTHORIZATION}.RequireAuthorization": _require,
        f"{REGISTRATIONS}.AddAuthorization": _fallback_policy,
        "*.SetFallbackPolicy": _fallback_policy,
        _FILTER: _filter,
    },
    fluent=frozenset(
        {_FILTER, *[name for owner, names in _FLUENT.items() for name in named([owner], *names.split())]}
    ),
    sources=under(
        [f"{_HTTP}.HttpRequest"], {"Query QueryString Form Headers Cookies Body Path RouteValues": "request"}
    ),
)
