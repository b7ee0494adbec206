"""Libraries that only hand the repository's own types through, or call the functions that they are given."""

from collections.abc import Iterator

from codegraph.plugin import EdgeKind, Framework, Use, named, packaged_stubs
from codegraph.plugin.findings import ById
from codegraph_javascript.frameworks.reading import LANGUAGE
from codegraph_javascript.names import STUBS

_STUBS = packaged_stubs(__package__, STUBS)


def stubs_of(package: str) -> dict[str, bytes]:
    """The stubs of a package and of its subpaths."""
    return {path: text for path, text in _STUBS.items() if path.startswith(f"{STUBS}/{package}")}


def _calls_back(use: Use) -> Iterator[ById]:
    functions = [each for given in use.arguments for each in given.branches if each.is_function]
    yield from (ById(each.id, EdgeKind.CALLS) for each in functions if each.id)


_CALLING_BACK = (
    *("react.useActionState", "react-dom.useFormState", "swr", "swr/immutable", "swr/mutation"),
    *named(["react-query", "@tanstack/react-query", "@tanstack/vue-query"], "useQuery", "useMutation"),
    *named(["redux-saga/effects"], "call", "fork", "spawn", "takeEvery", "takeLatest", "takeLeading"),
)
CALLBACKS = Framework("callbacks", LANGUAGE, rules=dict.fromkeys(_CALLING_BACK, _calls_back))

LIBRARIES = [
    Framework(package, LANGUAGE, modules=(package,), stubs=stubs_of(package))
    for package in (
        "@angular/core",
        "@playwright/test",
        "@reduxjs/toolkit",
        "pinia",
        "svelte/store",
        "zustand",
    )
]
