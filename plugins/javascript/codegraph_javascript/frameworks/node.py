"""The standard library of Node and browsers: the environment, processes, files and sockets."""

import re
from collections.abc import Iterator

from codegraph.plugin import Framework, Sink, Use
from codegraph.plugin.findings import Claim, Effect, Template, merged
from codegraph_javascript.frameworks.reading import LANGUAGE, members, option

_ENVIRONMENTS = ("process.env", "globalThis.process.env", "import.meta.env", "Bun.env")
_HTTP = ("http", "https")
_FILE_MODULES = ("fs", "fs.promises", "fs/promises", "fs-extra")
_ONE_PATH = (
    *("readFile", "writeFile", "appendFile", "open", "readdir", "opendir"),
    *("unlink", "rm", "rmdir", "mkdir", "truncate", "chmod", "chown"),
)
_TWO_PATHS = ("rename", "copyFile", "cp", "link", "symlink")


def _variable(use: Use) -> Iterator[Claim]:
    yield Effect("env", (use.method,))


def _named_variable(use: Use) -> Iterator[Claim]:
    yield Effect("env", use.argument(0).template)


def _request(use: Use) -> Iterator[Claim]:
    """`request(url, options)`, or `request(options)` with the host and path apart."""
    first = use.argument(0)
    if first.fields:
        host = first.field("hostname").template or option(first, "host", "localhost")
        url, options = merged((f"{use.name.partition('.')[0]}://", *host, *option(first, "path", "/"))), first
    else:
        url, options = first.template, use.argument(1)
    is_get = use.method == "get" or options.is_function
    yield Effect("request", url, ("GET",) if is_get else option(options, "method", "GET"))


def _path(use: Use) -> Template:
    """`path.join`, which leaves one slash between its arguments."""
    parts = merged([part for each in use.arguments for part in ("/", *each.template)][1:])
    return tuple(re.sub("/+", "/", part) if isinstance(part, str) else part for part in parts)


def _has_shell(use: Use) -> bool:
    return any(each.field("shell") and each.field("shell").text != "false" for each in use.arguments[1:])


def _synchronous_too(names: tuple[str, ...]) -> list[str]:
    return [name + ending for name in names for ending in ("", "Sync")]


NODE = Framework(
    "node",
    LANGUAGE,
    rules={
        **members(_ENVIRONMENTS, ["*"], _variable),
        **dict.fromkeys((*_ENVIRONMENTS, "Deno.env.get"), _named_variable),
        **members(_HTTP, ("get", "request"), _request),
    },
    texts=members(("path", "path.posix"), ["join"], _path),
    sources={
        **dict.fromkeys((*_ENVIRONMENTS, "Deno.env"), "environment"),
        "http.IncomingMessage": "request",
    },
    sinks={
        **members(["child_process"], _synchronous_too(("exec",)), (Sink("shell"),)),
        **members(
            ["child_process"],
            _synchronous_too(("spawn", "execFile")),
            (Sink("shell"), Sink("shell", 1, when=_has_shell)),
        ),
        **members(
            _FILE_MODULES,
            (*_synchronous_too(_ONE_PATH), "createReadStream", "createWriteStream"),
            (Sink("path"),),
        ),
        **members(_FILE_MODULES, _synchronous_too(_TWO_PATHS), (Sink("path"), Sink("path", 1))),
        **members(_HTTP, ("get", "request"), (Sink("url"),)),
    },
    sanitisers=frozenset(
        {
            *("Number", "Boolean", "BigInt", "Date", "parseInt", "parseFloat"),
            *("Number.parseInt", "Number.parseFloat", "encodeURIComponent", "path.basename"),
            *("shell-quote.quote", "sanitize-filename"),
        }
    ),
)
