"""The Java plugin."""

from collections.abc import Callable

from codegraph.plugin import Language, hookimpl
from codegraph_java.language import Java


@hookimpl
def register_languages(register: Callable[[Language], None]) -> None:
    """Register Java."""
    register(Java())
