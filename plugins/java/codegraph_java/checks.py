"""What javac refuses, beyond the rules of the type system: a use from outside a member's access."""

import re
from typing import ClassVar

from codegraph.plugin import Symbol
from codegraph.plugin.checks import Access, Checks
from codegraph_java.names import primitive

_MODIFIER = re.compile(r"(?:^|\s)(public|protected|private)\s")
_ACCESSOR = re.compile(r"(?:get|set|is)([A-Z])(\w*)")
_ACCESS = {"public": Access.ANYONE, "protected": Access.SUBTYPES | Access.PACKAGE, "private": Access.OWNER}


class JavaChecks(Checks):
    """The small numbers are one family, since a constant `int` may be narrowed to any of them."""

    basic_types: ClassVar = dict.fromkeys(map(primitive, ["byte", "short", "char", "int"]), "small number")
    initialises_with_type = True

    def is_compiled(self, path: str) -> bool:
        return True

    def property_names(self, symbol: Symbol) -> list[str]:
        name = _ACCESSOR.fullmatch(symbol.name)
        return [name[1].lower() + name[2]] if name else []

    def access(self, symbol: Symbol, owner: Symbol) -> Access:
        if found := _MODIFIER.search(symbol.signature.partition(f" {symbol.name}")[0] + " "):
            return _ACCESS[found[1]]
        # An enum's constant and a record's component have no type before their name, or no modifier at all.
        is_implied = owner.kind in ("interface", "enum") or " record " in f" {owner.signature}"
        return Access.ANYONE if is_implied or not symbol.signature else Access.PACKAGE
