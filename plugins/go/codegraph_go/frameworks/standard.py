"""The standard library outside net/http and database/sql: settings, errors, text, files and commands."""

import re
from collections.abc import Iterator, Sequence

from codegraph.plugin import Expression, Framework, Sink, Use, is_shell, named, printf, under
from codegraph.plugin.findings import Claim, Effect, Template, merged

_PKG_ERRORS = "github.com/pkg/errors"
_NUMBERS = [f"{sign}{size}" for sign in ("int", "uint") for size in ("", 8, 16, 32, 64)]


def _formatted(arguments: Sequence[Expression]) -> Template:
    return printf(arguments[0].template, arguments[1:]) if arguments else ()


def _sprintf(use: Use) -> Template:
    return _formatted(use.arguments)


def _fprintf(use: Use) -> Template:
    """What it appends to a buffer."""
    return _formatted(use.arguments[1:])


def _joined(use: Use) -> Template:
    segments = [item.template for argument in use.arguments for item in argument.items]
    parts = merged([part for segment in segments for part in ("/", *segment)][1:])
    return tuple([re.sub(r"(?<!:)/{2,}", "/", part) if isinstance(part, str) else part for part in parts])


def _receiver_text(use: Use) -> Template:
    return use.receiver.template


def _variable(use: Use) -> Iterator[Claim]:
    yield Effect("env", use.argument(0).template)


def _error(use: Use) -> Iterator[Claim]:
    """`Wrap` takes the cause first. A name that ends in `f` takes a format."""
    message = use.arguments[use.method.startswith("Wrap") :]
    if message:
        yield Effect("error", _own(_formatted(message) if use.method.endswith("f") else message[0].template))


def _own(message: Template) -> Template:
    """An error is made where its message is written. Only a whole message is looked for among callers."""
    return message if len(message) == 1 else merged([p if isinstance(p, str) else None for p in message])


def _panic(use: Use) -> Iterator[Claim]:
    value = use.argument(0)
    yield Effect("error", _own(("panic: ", *(value.template if value.is_text else (None,)))))


def _command(first: int) -> list[Sink]:
    """The program, and a shell's script. Any other argument reaches no shell."""
    return [Sink("shell", first), Sink("shell", first + 2, when=lambda use: is_shell(use.argument(first)))]


STANDARD = Framework(
    "go",
    "go",
    rules={
        **under(["os", "syscall"], {"Getenv LookupEnv": _variable}),
        **dict.fromkeys(("errors.New", "fmt.Errorf"), _error),
        **under([_PKG_ERRORS], {"New Errorf Wrap Wrapf": _error}),
        "builtin.panic": _panic,
    },
    texts={
        "fmt.Sprintf": _sprintf,
        "fmt.Fprintf": _fprintf,
        **dict.fromkeys(("path.Join", "path/filepath.Join", "net/url.JoinPath"), _joined),
        **dict.fromkeys(("strings.Builder.String", "bytes.Buffer.String"), _receiver_text),
    },
    sources=under(["os", "syscall"], {"Getenv LookupEnv Environ ExpandEnv": "environment"}),
    sinks={
        **under(["os/exec"], {"Command": _command(0), "CommandContext": _command(1)}),
        **dict.fromkeys(("os.StartProcess", "syscall.Exec"), (Sink("shell"),)),
        **under(["os", "io/ioutil"], {"ReadFile WriteFile ReadDir": [Sink("path")]}),
        **under(["os"], {"Open OpenFile Create Remove RemoveAll Mkdir MkdirAll Chmod": [Sink("path")]}),
        "os.Rename": [Sink("path"), Sink("path", 1)],
    },
    sanitisers=frozenset(
        {
            *named(["builtin"], "bool", "float32", "float64", *_NUMBERS),
            *named(["strconv"], "Atoi", "ParseInt", "ParseUint", "ParseFloat", "ParseBool"),
            *named(["time"], "Time", "Duration", "Parse", "ParseDuration"),
            *named(["path", "path/filepath"], "Base"),
            *named(["net/url"], "QueryEscape", "PathEscape", "Values.Encode"),
            *named(["github.com/google/uuid"], "UUID", "Parse", "MustParse"),
            *named(["github.com/lib/pq"], "QuoteIdentifier", "QuoteLiteral"),
            "encoding/hex.EncodeToString",
            "context.Context",
        }
    ),
)
