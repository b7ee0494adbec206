"""Go for codegraph."""

from collections.abc import Callable

from codegraph.plugin import Language, hookimpl
from codegraph_go.language import Go


@hookimpl
def register_languages(register: Callable[[Language], None]) -> None:
    register(Go())
