"""Python support for codegraph: `.py` and `.pyi` files, and Jupyter notebooks."""

from collections.abc import Callable

from codegraph.plugin import Framework, Host, Language, hookimpl
from codegraph_python.language import Python
from codegraph_python.notebooks import Notebook


@hookimpl
def register_languages(register: Callable[[Language | Host], None]) -> None:
    """Register Python."""
    register(Python())
    register(Notebook())


@hookimpl
def register_frameworks(register: Callable[[Framework], None]) -> None:
    """Register Python's frameworks and libraries."""
    from codegraph_python.frameworks import FRAMEWORKS

    for framework in FRAMEWORKS:
        register(framework)
