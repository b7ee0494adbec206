"""What the C# compiler refuses, beyond the rules of the type system: a use from outside a member's access."""

import re
from typing import ClassVar

from codegraph.plugin import Symbol, Trait
from codegraph.plugin.checks import Access, Checks

_MODIFIERS = re.compile(r"(?:[a-z]+ )*")
_SCANS = re.compile(
    r"Get(Exported)?Types|(Defined|Exported)Types|Scan|AddClasses"
    r"|\w*(From|In)\w*Assembl\w+|\w+Assembly(Types|Modules)"
)
"""Reflection's own, and such as Scrutor's `FromAssemblyOf` and Autofac's `RegisterAssemblyTypes`."""
_UNSCANNED = re.compile(
    r"(.*\.)?(\w*Exception|Attribute|Object|ValueType|EventArgs|I(Async)?Disposable|IEquatable|IComparable)"
)
_ATTACHED = re.compile(r"[GS]et([A-Z]\w*)")
_NUMBERS = ("SByte", "Byte", "Int16", "UInt16", "Int32", "UInt32", "Int64", "UInt64", "IntPtr", "UIntPtr")


class CSharpChecks(Checks):
    """Whole numbers and enums are one family, since a constant `int` may convert to any of them."""

    basic_types: ClassVar = dict.fromkeys((*_NUMBERS, "Enum"), "whole number")
    initialises_with_type = True

    def is_compiled(self, path: str) -> bool:
        return True

    def lists_types(self, name: str) -> bool:
        return bool(_SCANS.fullmatch(name))

    def is_discovered(self, base: str) -> bool:
        return not _UNSCANNED.fullmatch(base)

    def property_names(self, symbol: Symbol) -> list[str]:
        # XAML's `Grid.Row` stands for the static `GetRow` and `SetRow`.
        is_attached = Trait.STATIC in symbol.traits and re.search(
            r"\((\w+Object|\w*Element) ", symbol.signature
        )
        return [match[1]] if is_attached and (match := _ATTACHED.fullmatch(symbol.name)) else []

    def is_required(self, member: Symbol) -> bool:
        return Trait.ABSTRACT in member.traits

    def access(self, symbol: Symbol, owner: Symbol) -> Access:
        keywords = "".join(_MODIFIERS.findall(symbol.signature)[:1]).split()
        # Which assemblies see an internal member is up to attributes and to the build.
        if "public" in keywords or "internal" in keywords:
            return Access.ANYONE
        if "protected" in keywords:
            return Access.SUBTYPES
        # Parts of a type may lie in other files, and a record's parameters and the like have no modifier.
        is_implied = (
            owner.kind not in ("class", "struct") or owner.line == symbol.line or "(" in owner.signature
        )
        return Access.ANYONE if is_implied and "private" not in keywords else Access.OWNER
