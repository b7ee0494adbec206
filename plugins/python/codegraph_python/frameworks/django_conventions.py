"""What Django finds by a string or by its place: settings, applications, commands and signal receivers."""

from collections.abc import Iterator
from pathlib import PurePosixPath

from codegraph.plugin import EdgeKind, Expression, Rule, Use, named, under
from codegraph.plugin.findings import ById, ByName, Claim, Entry, Named
from codegraph_python.frameworks.dotted_names import named_along
from codegraph_python.frameworks.reading import listed

_SETTINGS = frozenset({"INSTALLED_APPS", "ROOT_URLCONF", "MIDDLEWARE", "DATABASES"})
_GUARDS = (
    *named(["rest_framework.permissions"], "BasePermission", "IsAuthenticated", "DjangoModelPermissions"),
    *named(
        ["rest_framework.authentication"],
        "BaseAuthentication",
        "TokenAuthentication",
        "SessionAuthentication",
    ),
    "django.utils.deprecation.MiddlewareMixin",
)
_GUARDING = (
    *("has_permission", "has_object_permission", "authenticate", "authenticate_credentials"),
    *("process_request", "process_view", "process_response"),
)
_SIGNALS = (
    "django.dispatch.Signal",
    "django.dispatch.dispatcher.Signal",
    "blinker.Signal",
    "blinker.NamedSignal",
)


def is_settings(use: Use) -> bool:
    """Whether a module has Django's settings, or takes them from another by a star import."""
    if not _SETTINGS.isdisjoint(use.subject.fields):
        return True
    return "settings" in use.file and bool(use.subject.field("INSTALLED_APPS"))


def settings(use: Use) -> Iterator[Claim]:
    """Django reads every name in capitals, and imports what the dotted strings in it name."""
    for name in filter(str.isupper, use.subject.fields):
        setting = use.subject.field(name)
        if setting.id.startswith(f"{use.file}::"):
            yield from (ById(setting.id), Named("setting", (name,), setting.id))
            for found in [each for text in _strings_in(setting) for each in named_along(use, text)]:
                yield ById(found.id, of=setting.id)
                if name == "AUTHENTICATION_BACKENDS" and (method := found.field("authenticate").id):
                    yield Named("backend", ("authenticate",), method)


def url_module(use: Use) -> Iterator[ById]:
    """Django reads these names of a module of URL patterns."""
    for name in ("urlpatterns", "app_name", "handler400", "handler403", "handler404", "handler500"):
        if id := (found := use.subject.field(name)).id:
            yield ById(id)
            yield from (ById(each.id, of=id) for each in named_along(use, found.text))


def _strings_in(value: Expression) -> Iterator[str]:
    return (item.text for item in value.items if item.text)


def _setting_read(use: Use) -> Iterator[ByName]:
    yield ByName("setting", (use.method,))


def _authenticate(use: Use) -> Iterator[ByName]:
    yield ByName("backend", ("authenticate",), EdgeKind.CALLS)


def _application(use: Use) -> Iterator[ById]:
    """Django makes the `AppConfig` of each installed application, and calls its `ready`."""
    yield ById(use.subject.id, of=use.file)
    if ready := use.subject.field("ready").id:
        yield ById(ready, EdgeKind.CALLS, of=use.subject.id)


def _guard(use: Use) -> Iterator[ById]:
    """A route lists the class, and the framework calls these methods of it."""
    methods = [use.subject.field(name) for name in _GUARDING]
    yield from (ById(each.id, EdgeKind.CALLS, of=use.subject.id) for each in methods if each.is_function)


def _command(use: Use) -> Iterator[Claim]:
    name, command = PurePosixPath(use.file).stem, use.subject.field("Command")
    if command.is_class and not name.startswith("_"):
        handler = command.field("handle") or command
        yield from (Entry("command", handler.datum(), (name,)), ById(command.id))
        yield from (Named("command", (name,), id) for id in (command.id, handler.id))


def _call_command(use: Use) -> Iterator[ByName]:
    yield ByName("command", use.argument(0, "command_name").template, EdgeKind.CALLS)


def _receiver(use: Use) -> Iterator[Named]:
    for signal in listed(use.argument(0, "signal")) if use.subject.id else ():
        yield Named("signal", (signal.id or signal.external,), use.subject.id)


def _connect(use: Use) -> Iterator[Named]:
    if id := (use.subject or use.argument(0, "receiver")).id:
        yield Named("signal", (use.receiver.id or use.receiver.external,), id)


def _send(use: Use) -> Iterator[ByName]:
    yield ByName("signal", (use.receiver.id,), EdgeKind.CALLS)


RULES: dict[str, Rule] = {
    "django.conf.settings.*": _setting_read,
    **under(["django.contrib.auth"], {"authenticate": _authenticate, "aauthenticate": _authenticate}),
    "django.core.management.call_command": _call_command,
    "django.dispatch.receiver": _receiver,
    **under(_SIGNALS, {"connect": _connect}),
    **under(_SIGNALS, dict.fromkeys(("send", "send_robust", "asend", "asend_robust", "send_async"), _send)),
}
SUBCLASSES = {
    **dict.fromkeys(("django.apps.AppConfig", "django.apps.config.AppConfig"), _application),
    **dict.fromkeys(_GUARDS, _guard),
}
CONVENTIONS = {"**/management/commands/*.py": _command}
