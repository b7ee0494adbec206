"""What PHP refuses, beyond the rules of the type system: a use from outside a member's visibility."""

import re

from codegraph.plugin import Symbol
from codegraph.plugin.checks import Access, Checks

_MODIFIER = re.compile(r"\b(protected|private)\s")
_ACCESSOR = re.compile(r"(?:get|set|is|has)([A-Z])(\w*)")
_ACCESS = {"protected": Access.SUBTYPES, "private": Access.OWNER}


class PhpChecks(Checks):
    """Twig and Symfony's forms reach a getter or setter by the name of its property."""

    def property_names(self, symbol: Symbol) -> list[str]:
        name = _ACCESSOR.fullmatch(symbol.name) if symbol.exported else None
        return [name[1].lower() + name[2]] if name else []

    def access(self, symbol: Symbol, owner: Symbol) -> Access:
        found = _MODIFIER.search(re.split(r"\bfunction\b|[$=]", symbol.signature)[0])
        if found and owner.signature.startswith("trait "):
            # A trait's members belong to each class that uses it.
            return Access.ANYONE
        return _ACCESS[found[1]] if found else Access.ANYONE
