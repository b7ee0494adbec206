"""Spring Security's filter chains. A route's guard is that of the first rule to match it, in the first chain.

The guard is named as it is written, such as `hasRole`, and follows `authenticated`, which it implies.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from codegraph.plugin import Expression, Use, named, under
from codegraph.plugin.findings import ByName, Claim, Datum, Middleware, Named, Template
from codegraph_java.frameworks.annotations import FILTER_RANK, listed, order_of, running
from codegraph_java.frameworks.projects import application, spring_framework
from codegraph_java.frameworks.settings import configured
from codegraph_java.names import method_name

_SECURITY = "org.springframework.security"
_BUILDERS = named(
    [f"{_SECURITY}.config"], "annotation.web.builders.HttpSecurity", "web.server.ServerHttpSecurity"
)
_ADAPTER = f"{_SECURITY}.config.annotation.web.configuration.WebSecurityConfigurerAdapter"
_MANAGER = f"{_SECURITY}.authentication.AuthenticationManager"
_PROVIDERS = {
    f"{_SECURITY}.core.userdetails.UserDetailsService": "loadUserByUsername",
    f"{_SECURITY}.authentication.AuthenticationProvider": "authenticate",
}
_ANY = ("anyRequest", "anyExchange")
_MATCHERS = (
    "requestMatchers",
    "antMatchers",
    "mvcMatchers",
    "pathMatchers",
    "regexMatchers",
    "matchers",
    *_ANY,
)
_SCOPES = ("securityMatcher", "antMatcher", "mvcMatcher", "requestMatcher")
_OPEN = ("permitAll", "anonymous")
_GUARDS = (
    "authenticated",
    "fullyAuthenticated",
    "rememberMe",
    "hasRole",
    "hasAnyRole",
    "hasAuthority",
    "hasAnyAuthority",
)
_OTHER_GUARDS = ("access", "denyAll", "hasIpAddress")
_EVERYTHING: Template = ("/**",)
_RANK = FILTER_RANK - 100
"""The order of the security filter among Spring Boot's filters."""


class _Matcher(NamedTuple):
    """A path pattern and its HTTP methods. It is empty if only run time can tell what it matches."""

    pattern: Template = ()
    methods: tuple[str, ...] = ()


def _bean(use: Use) -> Iterator[Claim]:
    yield from _chain(use, use.subject, order_of(use.subject))


def _adapter(use: Use) -> Iterator[Claim]:
    for method in use.subject.field(method_name("configure")).items:
        yield from _chain(use, method, order_of(use.subject, default=100))


def _chain(use: Use, method: Expression, order: int) -> Iterator[Claim]:
    calls = [call for each in method.parameters if each.is_a(*_BUILDERS) for call in _with_lambdas(each)]
    if not calls:
        return
    scopes = [each.pattern for call in calls if call.callee.name in _SCOPES for each in _matchers(use, call)]
    filters = [running(call.argument(0)) for call in calls if call.callee.name.startswith("addFilter")]
    # After a rule that may or may not match, a later rule's guard is not certain.
    doubt: tuple[Datum, ...] = () if all(scopes) else (Datum(),)
    for matcher, guards in [*_rules(use, calls), (_Matcher(_EVERYTHING), ())]:
        if not matcher.pattern:
            doubt = (Datum(),)
            continue
        for scope in list(filter(None, scopes)) or [()]:
            yield Middleware(
                application(use),
                (*filters, *guards, *doubt),
                prefix=scope,
                ordered=False,
                rank=_RANK,
                patterns=(matcher.pattern,),
                methods=matcher.methods,
                otherwise=True,
                order=order,
            )


def _with_lambdas(builder: Expression) -> Iterator[Use]:
    for call in builder.calls:
        yield call
        if call.callee.name.startswith("authorize"):
            yield from [inner for parameter in call.argument(0).parameters for inner in parameter.calls]


def _rules(use: Use, calls: Sequence[Use]) -> Iterator[tuple[_Matcher, tuple[Datum, ...]]]:
    for call in calls:
        name = call.callee.name
        subject = call.receiver.made_by if name in (*_OPEN, *_GUARDS, *_OTHER_GUARDS) else None
        if subject and subject.callee.name in _MATCHERS:
            yield from [(matcher, _guards(name)) for matcher in _matchers(use, subject)]
        elif name == "authorize" and call.arguments:
            # Kotlin's DSL: `authorize(GET, "/a", hasRole("A"))`.
            *given, access = call.arguments
            guards = _guards((access.made_by.callee if access.made_by else access).name)
            given = [each for each in given if each.name not in _ANY]
            yield from [(matcher, guards) for matcher in _matchers(use, call, given)]


def _guards(name: str) -> tuple[Datum, ...]:
    names = () if name in _OPEN else ("authenticated", name) if name in _GUARDS else (name,)
    return tuple([Datum(actor=f"{_SECURITY}.{each}") for each in dict.fromkeys(names)])


def _matchers(use: Use, call: Use, arguments: list[Expression] | None = None) -> list[_Matcher]:
    """`requestMatchers(GET, "/a", "/b")`, or the same with matchers that take those arguments."""
    given = [item for each in (call.arguments if arguments is None else arguments) for item in listed(each)]
    methods = tuple([each.text or each.name for each in given if _is_verb(each)])
    found: list[_Matcher] = []
    for each in [each for each in given if not _is_verb(each)]:
        maker = each.made_by
        if maker and maker.callee.name in (
            "antMatcher",
            "AntPathRequestMatcher",
            "pattern",
            "matcher",
            "pathMatchers",
        ):
            found += _matchers(use, maker)
        elif not _is_infrastructure(maker):
            pattern = configured(use, each.template)
            is_known = (
                each.is_text and len(pattern) == 1 and pattern[0] and call.callee.name != "regexMatchers"
            )
            found.append(_Matcher(pattern, methods) if is_known else _Matcher())
    return found if len(given) > len(methods) else [_Matcher(_EVERYTHING, methods)]


def _is_verb(given: Expression) -> bool:
    return (given.text or given.name) in ("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS", "TRACE")


def _is_infrastructure(maker: Use | None) -> bool:
    """Static resources and Actuator's endpoints are no routes of the repository."""
    while maker and maker.receiver.name not in ("PathRequest", "EndpointRequest"):
        maker = maker.receiver.made_by
    return maker is not None


def _provider(use: Use) -> Iterator[Claim]:
    for name in _PROVIDERS.values():
        for method in use.subject.field(method_name(name)).items:
            yield Named("authentication", ("provider",), method.id)


def _authenticate(use: Use) -> Iterator[Claim]:
    """The manager asks its providers, and the default one loads the user."""
    yield ByName("authentication", ("provider",), "calls")


SECURITY = spring_framework(
    rules={
        "org.springframework.context.annotation.Bean": _bean,
        f"{_MANAGER}.authenticate": _authenticate,
    },
    subclasses={_ADAPTER: _adapter, **dict.fromkeys(_PROVIDERS, _provider)},
    results=under(
        [f"{_SECURITY}.config.annotation.authentication"],
        {
            "builders.AuthenticationManagerBuilder.getObject": _MANAGER,
            "configuration.AuthenticationConfiguration.getAuthenticationManager": _MANAGER,
        },
    ),
    types=frozenset(_BUILDERS),
)
