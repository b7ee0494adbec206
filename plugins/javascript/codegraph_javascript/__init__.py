"""JavaScript and TypeScript for codegraph: one language with one module space."""

from collections.abc import Callable

from codegraph.plugin import Framework, Host, Language, hookimpl
from codegraph_javascript.language import JavaScript
from codegraph_javascript.templates import Angular, Svelte, Vue


@hookimpl
def register_languages(register: Callable[[Language | Host], None]) -> None:
    for each in (JavaScript(), Vue(), Svelte(), Angular()):
        register(each)


@hookimpl
def register_frameworks(register: Callable[[Framework], None]) -> None:
    from codegraph_javascript.frameworks import FRAMEWORKS

    for framework in FRAMEWORKS:
        register(framework)
