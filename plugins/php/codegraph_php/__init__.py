"""The PHP plugin."""

from collections.abc import Callable

from codegraph.plugin import Framework, Language, hookimpl
from codegraph_php.language import Php


@hookimpl
def register_languages(register: Callable[[Language], None]) -> None:
    """Register PHP."""
    register(Php())


@hookimpl
def register_frameworks(register: Callable[[Framework], None]) -> None:
    """Register Laravel, Symfony and the libraries beside them."""
    from codegraph_php.frameworks import FRAMEWORKS

    for framework in FRAMEWORKS:
        register(framework)
