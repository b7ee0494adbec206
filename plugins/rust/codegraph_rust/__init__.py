"""Rust for codegraph."""

from collections.abc import Callable

from codegraph.plugin import Framework, Language, hookimpl
from codegraph_rust.language import Rust


@hookimpl
def register_languages(register: Callable[[Language], None]) -> None:
    register(Rust())


@hookimpl
def register_frameworks(register: Callable[[Framework], None]) -> None:
    from codegraph_rust.frameworks import FRAMEWORKS

    for framework in FRAMEWORKS:
        register(framework)
