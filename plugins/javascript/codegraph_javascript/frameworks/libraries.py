"""Libraries that need no rules, only a stub that carries the repository's own types through them."""

from codegraph.plugin import Framework, packaged_stubs
from codegraph_javascript.frameworks.reading import LANGUAGE
from codegraph_javascript.names import STUBS

_STUBS = packaged_stubs(__package__, STUBS)


def stubs_of(package: str) -> dict[str, bytes]:
    """The stubs of a package and of its subpaths."""
    return {path: text for path, text in _STUBS.items() if path.startswith(f"{STUBS}/{package}")}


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
