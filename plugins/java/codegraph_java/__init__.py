"""The Java plugin."""

from collections.abc import Callable

from codegraph.plugin import Framework, Language, hookimpl
from codegraph_java.language import Java


@hookimpl
def register_languages(register: Callable[[Language], None]) -> None:
    """Register Java."""
    register(Java())


@hookimpl
def register_frameworks(register: Callable[[Framework], None]) -> None:
    """Register Spring and the libraries beside it."""
    from codegraph_java.frameworks import FRAMEWORKS

    for framework in FRAMEWORKS:
        register(framework)
