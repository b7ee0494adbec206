"""The base class library: variables, text, files, processes and HTTP requests."""

import re
from collections.abc import Iterator

from codegraph.plugin import Framework, Sink, Use, is_shell, named, under
from codegraph.plugin.findings import Claim, Effect, Template, merged

_VARIABLE = "System.Environment.GetEnvironmentVariable"
_HTTP = "System.Net.Http"
_MESSAGE = f"{_HTTP}.HttpRequestMessage"
_REQUESTS = (
    *named([f"{_HTTP}.HttpClient"], "GetAsync", "GetStringAsync", "GetStreamAsync", "GetByteArrayAsync"),
    *named([f"{_HTTP}.HttpClient"], "PostAsync", "PutAsync", "PatchAsync", "DeleteAsync"),
    *named([f"{_HTTP}.Json.HttpClientJsonExtensions"], "GetFromJsonAsync", "DeleteFromJsonAsync"),
    *named(
        [f"{_HTTP}.Json.HttpClientJsonExtensions"], "PostAsJsonAsync", "PutAsJsonAsync", "PatchAsJsonAsync"
    ),
)
_FILE_METHODS = (
    "ReadAllText ReadAllTextAsync ReadAllLines ReadAllLinesAsync ReadAllBytes ReadAllBytesAsync ReadLines"
    " Open OpenRead OpenWrite OpenText Create CreateText Delete WriteAllText WriteAllTextAsync WriteAllBytes"
    " WriteAllBytesAsync WriteAllLines AppendAllText"
)
_HOLE = re.compile(r"(\{\d+(?:[,:][^{}]*)?\})")


def _variable(use: Use) -> Iterator[Claim]:
    yield Effect("env", use.argument(0).template)


def _request(use: Use) -> Iterator[Claim]:
    """A relative URL is one under the client's base address."""
    verb = use.argument(0).name if use.name == _MESSAGE else re.findall("[A-Z][a-z]+", use.method)[0]
    for url in use.argument(int(use.name == _MESSAGE), "requestUri").templates:
        is_relative = url and isinstance(url[0], str) and not re.match(r"/|\w+://", url[0])
        yield Effect("request", merged(("/", *url)) if is_relative else url, (verb or None,))


def _format(use: Use) -> Template:
    text, *given = use.arguments[not use.argument(0).is_a("System.String") :] or [use.argument(0)]
    holes = {f"{{{position}}}": each.template for position, each in enumerate(given)}
    pieces = [
        piece for part in text.template for piece in (_HOLE.split(part) if isinstance(part, str) else [part])
    ]
    is_hole = [isinstance(each, str) and _HOLE.fullmatch(each) for each in pieces]
    return merged(
        part
        for each, hole in zip(pieces, is_hole, strict=True)
        for part in (holes.get(str(each), (None,)) if hole else (each,))
    )


STANDARD = Framework(
    "dotnet",
    "csharp",
    rules={_VARIABLE: _variable, **dict.fromkeys((*_REQUESTS, _MESSAGE), _request)},
    texts={
        "System.String.Format": _format,
        "System.String.Concat": lambda use: merged(part for each in use.arguments for part in each.template),
        "System.Uri": lambda use: use.argument(0).template,
    },
    sources={_VARIABLE: "environment"},
    sinks={
        **under(
            ["System.Diagnostics"],
            {
                "Process.Start ProcessStartInfo": [
                    Sink("shell"),
                    Sink("shell", 1, when=lambda use: is_shell(use.argument(0))),
                ]
            },
        ),
        **under(
            ["System.IO.File"], {_FILE_METHODS: [Sink("path")], "Copy Move": [Sink("path"), Sink("path", 1)]}
        ),
        **under(["System.IO"], {"FileStream Directory.Delete Directory.GetFiles": [Sink("path")]}),
        **{name: [Sink("url")] for name in _REQUESTS},
        _MESSAGE: [Sink("url", 1)],
    },
    sanitisers=frozenset(
        {
            *named(["System"], "__number", "Enum", "Uri.EscapeDataString", "IO.Path.GetFileName"),
            *named(
                ["System"],
                "Net.WebUtility.UrlEncode",
                "Web.HttpUtility.UrlEncode",
                "Threading.CancellationToken",
            ),
        }
    ),
)
