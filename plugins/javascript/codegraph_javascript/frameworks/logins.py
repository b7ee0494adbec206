"""Passport and Auth.js, which call the application's check of a login by the name of its strategy."""

import re
from collections.abc import Iterator

from codegraph.plugin import EdgeKind, Expression, Framework, Use, named
from codegraph.plugin.findings import ByName, Claim, Named, Template
from codegraph_javascript.frameworks.reading import AUTHENTICATE, LANGUAGE, STRATEGIES

_PACKAGE = re.compile(r"passport-(?:http-)?([a-z]+)")


def _name(given: Expression, strategy: Expression) -> Template:
    """A strategy's default name is that of its package: `local` for `passport-local`."""
    return given.template if given.is_text else tuple(_PACKAGE.findall(strategy.external)[:1])


def _nest_strategy(use: Use) -> Iterator[Claim]:
    if validate := use.enclosing.field("validate").id:
        yield Named(STRATEGIES, _name(use.argument(1), use.argument(0)), validate)


def _nest_guard(use: Use) -> Iterator[Claim]:
    """It is the base of a guard, or stands above a handler or a whole controller."""
    around = use.enclosing
    methods = [around.field(name) for name in around.fields] if around.is_class else []
    running = [
        each.id for each in methods if each.name == "canActivate" or (each.is_function and each.decorators)
    ]
    for name in [each.template for each in use.argument(0).items] or [("jwt",)]:
        yield from (ByName(STRATEGIES, name, EdgeKind.CALLS, of) for of in ("", *running))


def _strategy(use: Use) -> Iterator[Claim]:
    if made := use.argument(-1).made_by:
        name = _name(use.argument(0), made.callee)
        yield Named(STRATEGIES, name, made.argument(-1).datum("verify").actor)


def _credentials(use: Use) -> Iterator[Claim]:
    options = use.argument(0)
    name = options.field("id").template or ("credentials",)
    yield Named(STRATEGIES, name, options.field("authorize").datum("authorize").actor)


def _authenticate(use: Use) -> Iterator[Claim]:
    yield from (ByName(STRATEGIES, each.template, EdgeKind.CALLS) for each in use.argument(0).items)


_AUTH_JS = "next-auth.NextAuthResult"
_PROVIDERS = [
    f"{package}/providers/credentials" for package in ("next-auth", "@auth/core", "@auth/sveltekit")
]
_CLIENTS = (_AUTH_JS, "next-auth/react", "next-auth/client", "@auth/sveltekit/client")

LOGINS = Framework(
    "logins",
    LANGUAGE,
    rules={
        "@nestjs/passport.PassportStrategy": _nest_strategy,
        "@nestjs/passport.AuthGuard": _nest_guard,
        "passport.use": _strategy,
        **dict.fromkeys(_PROVIDERS, _credentials),
        **dict.fromkeys((*AUTHENTICATE, *named(_CLIENTS, "signIn")), _authenticate),
    },
    results={"next-auth": _AUTH_JS},
)
