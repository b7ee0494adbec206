"""Kotlin's types are Java's: `Int` is `int`, and `List` is `java.util.List`. So calls cross both ways."""

from codegraph.plugin.terms import Function, Variable
from codegraph.plugin.typesystems import Fit, Nominal
from codegraph_java.names import PRELUDE, method_name, primitive
from codegraph_kotlin.names import getter_name, setter_name

_NUMBERS = {
    "byte": "Byte",
    "short": "Short",
    "int": "Integer",
    "long": "Long",
    "float": "Float",
    "double": "Double",
}
_BOXES = {**_NUMBERS, "char": "Character", "boolean": "Boolean"}


def _conversions() -> dict[tuple[str, str], Fit]:
    """A primitive and its box are one type. An `Int` may be a literal, which fits any size of integer."""
    fits = {(primitive("int"), primitive(smaller)): Fit.CONVERTS for smaller in ("short", "byte")}
    fits[primitive("int"), "Long"] = Fit.CONVERTS
    for name, box in _BOXES.items():
        above = (box, "Object", "Comparable", *["Number"] * (name in _NUMBERS))
        fits |= {(primitive(name), each): Fit.YES for each in above} | {(box, primitive(name)): Fit.YES}
    return {(f"{PRELUDE}.{source}", f"{PRELUDE}.{target}"): fit for (source, target), fit in fits.items()}


_CONVERSIONS = _conversions()


class KotlinTypes(Nominal):
    """Type arguments tell overloads apart, and Java's getters and setters are properties."""

    def __init__(self) -> None:
        super().__init__(
            widening={primitive(name): (primitive("long"),) * (name == "int") for name in _BOXES},
            boxing={primitive(name): f"{PRELUDE}.{box}" for name, box in _BOXES.items()},
            functional_interfaces=True,
        )

    def conversion(self, source: str, target: str) -> Fit | None:
        return _CONVERSIONS.get((source, target))

    def shows(self, member: Function | Variable, *, on_class: bool) -> bool:
        return member.static or not on_class

    def accessor(self, name: str, *, is_write: bool) -> str:
        return (
            method_name(setter_name(name) if is_write else getter_name(name))
            if name.isidentifier() and name[0].islower()
            else ""
        )
