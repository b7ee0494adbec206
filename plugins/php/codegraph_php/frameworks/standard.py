"""PHP's own library and Guzzle, and the frameworks that have no rules."""

from collections.abc import Iterator
from functools import partial

from codegraph.plugin import Framework, Sink, Use, named, printf, under
from codegraph.plugin.findings import Claim, Effect, Template
from codegraph_php.frameworks.reading import effect, request
from codegraph_php.names import NUMBER

_STATEMENTS = {
    **under(["PDO", "SQLite3", "mysqli"], {"query exec prepare execute_query multi_query": 0}),
    **dict.fromkeys(("mysqli_query", "mysqli_prepare", "pg_query_params"), 1),
    "pg_query": -1,
}
"""The position of the SQL in each."""
_SHELLS = ("exec", "shell_exec", "system", "passthru", "popen", "proc_open")
_FILES = "fopen file file_get_contents file_put_contents readfile unlink copy rename mkdir rmdir require"
_GUZZLE = ("GuzzleHttp.Client", "GuzzleHttp.ClientInterface")
VERBS = ("get", "post", "put", "patch", "delete", "head", "options")


def _variable(use: Use) -> Iterator[Claim]:
    yield Effect("env", (use.method,))


def _sprintf(use: Use) -> Template:
    return printf(use.argument(0).template, use.arguments[1:])


STANDARD = Framework(
    "php",
    "php",
    rules={
        "getenv": partial(effect, "env", 0, ""),
        "_ENV.*": _variable,
        **{name: partial(effect, "sql", position, "") for name, position in _STATEMENTS.items()},
        **under(_GUZZLE, {verb: partial(effect, "request", 0, verb.upper()) for verb in VERBS}),
        **under(_GUZZLE, {"request requestAsync": request}),
    },
    texts={"sprintf": _sprintf},
    sources={
        **dict.fromkeys(("_GET", "_POST", "_COOKIE", "_REQUEST", "_FILES"), "request"),
        **dict.fromkeys(("getenv", "_ENV"), "environment"),
    },
    sinks={
        **{name: [Sink("sql", position)] for name, position in _STATEMENTS.items()},
        **dict.fromkeys(_SHELLS, (Sink("shell"),)),
        **dict.fromkeys(_FILES.split(), (Sink("path"),)),
        **dict.fromkeys(("curl_init", *named(_GUZZLE, *VERBS)), (Sink("url"),)),
    },
    sanitisers=frozenset(
        (
            NUMBER,
            "intval",
            "floatval",
            "count",
            "basename",
            "escapeshellarg",
            "rawurlencode",
            "urlencode",
            "md5",
        )
    )
    | {"PDO.quote", "mysqli.real_escape_string", "mysqli_real_escape_string", "sha1", "hash"},
)

OTHERS = Framework(
    "others",
    "php",
    without_rules={
        "ApiPlatform": "API Platform",
        "Cake": "CakePHP",
        "CodeIgniter": "CodeIgniter",
        "Drupal": "Drupal",
        "Filament": "Filament",
        "Laminas.Mvc": "Laminas",
        "Livewire": "Livewire",
        "Mezzio": "Mezzio",
        "Propel": "Propel",
        "Slim": "Slim",
        "yii": "Yii",
    },
)
