"""What PHP refuses, beyond the rules of the type system: a use from outside a member's visibility."""

import re

from codegraph.plugin import Symbol
from codegraph.plugin.checks import Access, Checks

_MODIFIER = re.compile(r"\b(protected|private)\s")
_ACCESS = {"protected": Access.SUBTYPES, "private": Access.OWNER}


class PhpChecks(Checks):
    """A class that leaves an abstract method open is refused as soon as it loads."""

    def access(self, symbol: Symbol, owner: Symbol) -> Access:
        found = _MODIFIER.search(re.split(r"\bfunction\b|[$=]", symbol.signature)[0])
        if found and owner.signature.startswith("trait "):
            # A trait's members belong to each class that uses it.
            return Access.ANYONE
        return _ACCESS[found[1]] if found else Access.ANYONE
