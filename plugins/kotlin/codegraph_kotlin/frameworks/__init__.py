"""The frameworks and libraries that only Kotlin code uses."""

from codegraph_kotlin.frameworks.ktor import KTOR
from codegraph_kotlin.frameworks.router import ROUTER
from codegraph_kotlin.frameworks.standard import OTHERS, STANDARD

FRAMEWORKS = (STANDARD, KTOR, ROUTER, OTHERS)
