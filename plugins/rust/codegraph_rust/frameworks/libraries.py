"""Libraries through which a repository's own types travel, or that reach beyond the program."""

from collections.abc import Iterator

from codegraph.plugin import Framework, Sink, Use, named, under
from codegraph.plugin.findings import Claim, Effect
from codegraph_rust.frameworks.common import VERBS, stub
from codegraph_rust.frameworks.standard import error, variable

_TYPES_ONLY = (
    "ahash clap hashbrown indexmap itertools once_cell parking_lot rustc_hash serde_json slab smallvec tokio"
)
_REQUESTS = ("reqwest.get", *named(["reqwest.Client"], *VERBS))


def _request(use: Use) -> Iterator[Claim]:
    yield from (Effect("request", url, (use.method.upper(),)) for url in use.argument(0).templates)


LIBRARIES = (
    Framework(
        "anyhow",
        "rust",
        ("anyhow",),
        rules=under(["anyhow"], {"anyhow bail ensure format_err Result.context Result.with_context": error}),
        fluent=frozenset(named(["anyhow.Result"], "context", "with_context")),
        stubs=stub("anyhow"),
    ),
    Framework(
        "reqwest",
        "rust",
        ("reqwest",),
        rules=dict.fromkeys(_REQUESTS, _request),
        stubs=stub("reqwest"),
        sinks={name: [Sink("url")] for name in _REQUESTS},
    ),
    Framework("dotenvy", "rust", rules=under(["dotenv", "dotenvy"], {"var": variable})),
    *[Framework(each, "rust", (each,), stubs=stub(each)) for each in _TYPES_ONLY.split()],
)
