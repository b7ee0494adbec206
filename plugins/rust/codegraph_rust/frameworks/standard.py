"""The standard library: settings, errors, text, files and commands."""

from collections.abc import Iterator

from codegraph.plugin import Framework, Sink, Use, is_shell, named, under
from codegraph.plugin.findings import Claim, Effect, Template, merged
from codegraph_rust.frameworks.common import chain

_NUMBERS = [f"{sign}{size}" for sign in "iu" for size in (8, 16, 32, 64, 128, "size")]
_FILES = "read read_to_string read_dir write remove_file remove_dir_all create_dir_all File.open File.create"


def variable(use: Use) -> Iterator[Claim]:
    """The rule for a read of an environment variable."""
    yield Effect("env", use.argument(0).template)


def error(use: Use) -> Iterator[Claim]:
    """The rule for a macro or method whose last argument is the message of an error."""
    message = use.argument(-1).returned if use.argument(-1).is_function else use.argument(-1)
    if message.is_text:
        yield Effect("error", merged([part if isinstance(part, str) else None for part in message.template]))


def _first_text(use: Use) -> Template:
    return use.argument(0).template


def _runs_shell(use: Use) -> bool:
    return any(each.method == "new" and is_shell(each.argument(0)) for each in chain(use.receiver))


STANDARD = Framework(
    "std",
    "rust",
    rules={
        **under(["std"], {"env.var env.var_os env option_env": variable, "panic unreachable": error}),
        **dict.fromkeys(("Option.expect", "Result.expect"), error),
    },
    fluent=frozenset(
        {
            *named(["Any"], "clone", "to_owned", "to_string", "into"),
            *named(["Clone"], "clone", "to_owned"),
            *named(["Option", "Result"], "unwrap", "expect", "as_ref", "as_deref"),
            *("str.to_owned", "String.as_str", "Result.map_err", "Result.ok"),
        }
    ),
    texts=dict.fromkeys(("Any.from", "From.from"), _first_text),
    sources=under(["std.env"], {"var var_os vars args": "environment"}),
    sinks={
        **under(["std.fs", "tokio.fs"], {_FILES: [Sink("path")]}),
        "std.process.Command.new": [Sink("shell")],
        **under(["std.process.Command"], {"arg args": [Sink("shell", when=_runs_shell)]}),
    },
    sanitisers=frozenset({"bool", "f32", "f64", *_NUMBERS, "uuid.Uuid"}),
    without_rules={
        "async_graphql": "async-graphql",
        "juniper": "Juniper",
        "mongodb": "MongoDB",
        "ntex": "ntex",
        "poem": "Poem",
        "rocket": "Rocket",
        "rusqlite": "rusqlite",
        "salvo": "Salvo",
        "sea_orm": "SeaORM",
        "tide": "Tide",
        "tokio_postgres": "tokio-postgres",
        "tonic": "tonic",
        "warp": "warp",
    },
)
