"""The C# plugin."""

from collections.abc import Callable

from codegraph.plugin import Framework, Language, hookimpl
from codegraph_csharp.language import CSharp


@hookimpl
def register_languages(register: Callable[[Language], None]) -> None:
    """Register C#."""
    register(CSharp())


@hookimpl
def register_frameworks(register: Callable[[Framework], None]) -> None:
    """Register ASP.NET Core and the libraries beside it."""
    from codegraph_csharp.frameworks import FRAMEWORKS

    for framework in FRAMEWORKS:
        register(framework)
