"""The outline tier: symbols from a grammar's tags query, with no edges. Subclass `Outline` for a language."""

from collections.abc import Callable

from codegraph.plugin import Language, hookimpl
from codegraph_outline.language import Outline
from codegraph_outline.languages import C, Cpp, Dart, Lua, Ruby, Scala, Shell, Swift

__all__ = ["Outline"]


@hookimpl
def register_languages(register: Callable[[Language], None]) -> None:
    """Register each bundled outline."""
    for language in (C, Cpp, Dart, Lua, Ruby, Scala, Shell, Swift):
        register(language())
