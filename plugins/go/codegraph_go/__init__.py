"""Go for codegraph."""

from collections.abc import Callable

from codegraph.plugin import Framework, Language, hookimpl
from codegraph_go.language import Go


@hookimpl
def register_languages(register: Callable[[Language], None]) -> None:
    register(Go())


@hookimpl
def register_frameworks(register: Callable[[Framework], None]) -> None:
    from codegraph_go.frameworks import FRAMEWORKS

    for framework in FRAMEWORKS:
        register(framework)
