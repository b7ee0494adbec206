"""The JDK: variables, text, files and commands."""

from collections.abc import Iterator

from codegraph.plugin import Framework, Sink, Use, is_shell, named, printf, under
from codegraph.plugin.findings import Claim, Effect, Template, merged
from codegraph_java.names import primitive

_LANG = "java.lang"
_GETENV = f"{_LANG}.System.getenv"
_BUFFERS = named([_LANG], "StringBuilder", "StringBuffer")
_FILE_METHODS = (
    "readString readAllBytes readAllLines lines write writeString delete deleteIfExists list walk"
    " newInputStream newOutputStream newBufferedReader newBufferedWriter createFile createDirectories"
)
_STREAMS = "FileInputStream FileOutputStream FileReader FileWriter RandomAccessFile"


def _variable(use: Use) -> Iterator[Claim]:
    """`getenv(name)`, or `getenv().get(name)`."""
    lookups = [call for call in use.sequels if call.method in ("get", "getOrDefault", "containsKey")]
    for call in [use] if use.arguments else lookups:
        yield Effect("env", call.argument(0).template)


def _first(use: Use) -> Template:
    return use.argument(0).template


def _started(use: Use) -> Template:
    """A buffer starts with a text, or else with a capacity."""
    given = use.argument(0)
    return given.template if given.is_a(f"{_LANG}.String") else ("",)


def _appended(use: Use) -> Template:
    return merged((*(use.receiver.template or (None,)), *use.argument(0).template))


def _format(use: Use) -> Template:
    return printf(use.argument(0).template, use.arguments[1:])


def _formatted(use: Use) -> Template:
    return printf(use.receiver.template, use.arguments)


def _runs_a_shell(use: Use) -> bool:
    return is_shell(use.argument(0))


STANDARD = Framework(
    "java",
    "java",
    rules={_GETENV: _variable},
    results={f"{_LANG}.Runtime.getRuntime": f"{_LANG}.Runtime"},
    texts={
        **under([f"{_LANG}.String"], {"format": _format, "formatted": _formatted, "concat": _appended}),
        **dict.fromkeys(_BUFFERS, _started),
        **under(_BUFFERS, {"append": _appended}),
        **under(["java.net"], {"URI URI.create URL": _first}),
    },
    sources={_GETENV: "environment"},
    sinks={
        f"{_LANG}.Runtime.exec": [Sink("shell")],
        **under(
            [_LANG],
            {"ProcessBuilder ProcessBuilder.command": [Sink("shell"), Sink("shell", 2, when=_runs_a_shell)]},
        ),
        **under(["java.nio.file.Files"], {_FILE_METHODS: [Sink("path")]}),
        **under(["java.nio.file.Files"], {"copy move": [Sink("path"), Sink("path", 1)]}),
        **under(["java.io"], {_STREAMS: [Sink("path")]}),
    },
    sanitisers=frozenset(
        {
            *named([_LANG], *map(primitive, ("boolean", "byte", "short", "int", "long", "float", "double"))),
            *named([_LANG], "Boolean", "Number", "Enum"),
            *named(["java.time"], "Instant", "LocalDate", "LocalDateTime", "Duration"),
            *("java.util.UUID", "java.math.BigDecimal", "java.net.URLEncoder.encode"),
            *("java.nio.file.Path.getFileName", "java.io.File.getName"),
        }
    ),
)
