"""What kotlinc refuses, beyond the rules of the type system: a use from outside a member's visibility."""

import re

from codegraph.plugin import Symbol
from codegraph.plugin.checks import Access
from codegraph_java.checks import JavaChecks

_MODIFIER = re.compile(r"(?:\w+ )*?(private|protected) ")


class KotlinChecks(JavaChecks):
    """`internal` is left alone, since which projects make one module is up to the build."""

    def access(self, symbol: Symbol, owner: Symbol) -> Access:
        found = _MODIFIER.match(symbol.signature)
        return Access.ANYONE if found is None else Access.OWNER if found[1] == "private" else Access.SUBTYPES
