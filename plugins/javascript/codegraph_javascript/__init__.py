"""JavaScript and TypeScript for codegraph: one language with one module space."""

from collections.abc import Callable

from codegraph.plugin import Framework, Language, hookimpl
from codegraph_javascript.language import JavaScript


@hookimpl
def register_languages(register: Callable[[Language], None]) -> None:
    register(JavaScript())


@hookimpl
def register_frameworks(register: Callable[[Framework], None]) -> None:
    from codegraph_javascript.frameworks import FRAMEWORKS

    for framework in FRAMEWORKS:
        register(framework)
