"""Django's URL configuration. Each `path(...)` is a router that holds a view, or mounts other patterns."""

from collections.abc import Callable, Iterable, Iterator

from codegraph.plugin import Expression, Framework, UrlRules, Use, under, urls
from codegraph.plugin.findings import Claim, Datum, Middleware, Mount, Route, Router, Template
from codegraph_python.frameworks import django_conventions, rest, views
from codegraph_python.frameworks.reading import ANY, choices, imported, is_true, listed
from codegraph_python.frameworks.regexes import as_path, as_pattern
from codegraph_python.frameworks.route_names import route_name


def _pattern(use: Use) -> Iterator[Claim]:
    for written in choices(_untranslated(use.argument(0, "route", "regex"))):
        yield from _entry(use, written)


def _entry(use: Use, written: Template) -> Iterator[Claim]:
    own, view = use.result.datum(), use.argument(1, "view")
    maker = view.made_by
    is_include = maker is not None and maker.name in _INCLUDES
    is_prefix = is_include or view.name == "urls" or len(view.items) > 1
    is_regex = use.method != "path"
    path, matches = (
        (as_path(written), as_pattern(written, is_prefix=is_prefix)) if is_regex else (written, ())
    )
    if is_include:
        yield Mount(own, view.datum(), path, matches=matches)
    elif is_prefix:
        yield from _mounts(own, listed(view), path, matches)
    elif view:
        yield from route_name(use, view, use.argument(3, "name").template, use.lookup("app_name").text)
        for methods, handler, before, (hooks, verbs) in views.handlers(
            view, f"ANY {use.argument(0).text or ''}"
        ):
            yield Route(own, methods, path, handler, before, matches=matches, hooks=hooks, verbs=verbs)


def _untranslated(text: Expression) -> Expression:
    maker = text.made_by
    return maker.argument(0) if maker and maker.callee.name == "gettext_lazy" else text


def _include(use: Use) -> Iterator[Claim]:
    """It takes a module, a module's name or patterns, alone or in a pair with an application's name."""
    items = listed(use.argument(0, "arg"))
    if not items:
        return
    name, own = items[0].text, use.result.datum()
    patterns = (use.module(name) if name else items[0]).field("urlpatterns")
    if patterns or not items[0].is_text:
        yield from _mounts(own, listed(patterns) if patterns else items)
    elif name:
        yield Route(own, ANY, (None,), Datum(actor=name))


def _translated(use: Use) -> Iterator[Claim]:
    patterns = [item for argument in use.arguments for item in listed(argument)]
    language, default = (
        urls.parameter("a-zA-Z-", exact=False) + "/",
        use.argument(None, "prefix_default_language"),
    )
    matches = language if not default or is_true(default) else urls.optional(language)
    return _mounts(use.result.datum(), patterns, ("<language>/",), (matches,))


def _passed_on(use: Use) -> Iterator[Claim]:
    return _mounts(use.result.datum(), listed(use.argument(0)))


def _module(use: Use) -> Iterator[Claim]:
    if django_conventions.is_settings(use):
        yield from django_conventions.settings(use)
        yield from _site(use, use.subject.field) if "ROOT_URLCONF" in use.subject.fields else ()
    elif "urlpatterns" in use.subject.fields:
        yield from django_conventions.url_module(use)


def _configured(use: Use) -> Iterator[Claim]:
    return _site(use, lambda name: use.argument(None, name))


def _site(use: Use, setting: Callable[[str], Expression]) -> Iterator[Claim]:
    patterns = use.module(setting("ROOT_URLCONF").text or "?").field("urlpatterns")
    if patterns:
        # Every settings module that names these patterns adds to one site.
        site = Datum((f"site of {patterns.datum().objects[0]}",))
        yield Router(site, (), _named_in(use, setting("MIDDLEWARE"), "__call__"), root=True)
        defaults = setting("REST_FRAMEWORK")
        for name in views.POLICIES:
            policies = _named_in(use, defaults.field(f"DEFAULT_{name.upper()}"))
            yield Middleware(site, policies, ordered=False, slot=name)
        yield from _mounts(site, listed(patterns))


def _named_in(use: Use, setting: Expression, method: str = "") -> tuple[Datum, ...]:
    """What a list of dotted names means. A branch that wraps the list again gives its items their places."""
    names = [item.text for branch in setting.branches for item in listed(branch)]
    found = []
    for name in reversed(dict.fromkeys(reversed(names))):
        ours = imported(use, name or "")
        found.append((ours.field(method) or ours).datum() if ours else Datum(actor=name or ""))
    return tuple(found)


def _mounts(
    parent: Datum, patterns: Iterable[Expression], prefix: Template = (), matches: Template = ()
) -> Iterator[Claim]:
    for pattern in patterns:
        if pattern.name == "urls" and pattern.external not in rest.URLS:
            # The admin site, or another library's router, works its patterns out at run time.
            yield Route(parent, ANY, (*prefix, None), pattern.datum())
        elif not pattern.is_text:
            yield Mount(parent, pattern.datum(), prefix, matches=matches)


_HOMES = ("django.urls", "django.urls.conf", "django.conf.urls")
_INCLUDES = under(_HOMES, {"include": _include})
_REQUESTS = (
    *("django.http.HttpRequest", "django.http.request.HttpRequest", "rest_framework.request.Request"),
    *(f"{view}.{member}" for view in (*views.BASES, *rest.BASES) for member in ("request", "kwargs")),
)

DJANGO = Framework(
    "django",
    "python",
    modules=(*_HOMES, "django.conf.urls.i18n", "django.test", *views.MODULES),
    rules={
        **under(_HOMES, dict.fromkeys(("path", "re_path", "url"), _pattern)),
        **_INCLUDES,
        "django.conf.urls.i18n.i18n_patterns": _translated,
        "rest_framework.urlpatterns.format_suffix_patterns": _passed_on,
        "django.conf.settings.configure": _configured,
        **django_conventions.RULES,
        **rest.RULES,
    },
    conventions={"*.py": _module, **django_conventions.CONVENTIONS},
    subclasses=django_conventions.SUBCLASSES,
    urls=UrlRules(urls.ANGLES, first_match=True, ignores_method=True, joins_as_text=True, strict_slash=True),
    tentative=rest.TENTATIVE,
    types=views.TYPES,
    sources=dict.fromkeys(_REQUESTS, "request"),
    sanitisers=frozenset({"django.urls.reverse", "django.utils.text.slugify", "django.utils._os.safe_join"}),
)
