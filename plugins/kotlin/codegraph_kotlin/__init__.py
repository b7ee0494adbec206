"""The Kotlin plugin. It builds on Java's, whose packages, stubs, build tools and frameworks it shares."""

from collections.abc import Callable

from codegraph.plugin import Framework, Language, hookimpl
from codegraph_kotlin.language import Kotlin


@hookimpl
def register_languages(register: Callable[[Language], None]) -> None:
    """Register Kotlin."""
    register(Kotlin())


@hookimpl
def register_frameworks(register: Callable[[Framework], None]) -> None:
    """Register Ktor and the standard library. Spring, JPA and JUnit are the Java plugin's."""
    from codegraph_kotlin.frameworks import FRAMEWORKS

    for framework in FRAMEWORKS:
        register(framework)
