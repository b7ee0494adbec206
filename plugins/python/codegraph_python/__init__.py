"""Python support for codegraph: `.py` and `.pyi` files."""

from collections.abc import Callable

from codegraph.plugin import Framework, Language, hookimpl
from codegraph_python.language import Python


@hookimpl
def register_languages(register: Callable[[Language], None]) -> None:
    """Register Python."""
    register(Python())


@hookimpl
def register_frameworks(register: Callable[[Framework], None]) -> None:
    """Register Python's frameworks and libraries."""
    from codegraph_python.frameworks import FRAMEWORKS

    for framework in FRAMEWORKS:
        register(framework)
