"""JavaScript and TypeScript for codegraph: one language with one module space."""

from collections.abc import Callable

from codegraph.plugin import Language, hookimpl
from codegraph_javascript.language import JavaScript


@hookimpl
def register_languages(register: Callable[[Language], None]) -> None:
    register(JavaScript())
