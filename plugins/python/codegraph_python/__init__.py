"""Python support for codegraph: `.py` and `.pyi` files."""

from collections.abc import Callable

from codegraph.plugin import Language, hookimpl
from codegraph_python.language import Python


@hookimpl
def register_languages(register: Callable[[Language], None]) -> None:
    """Register Python."""
    register(Python())
