"""How the plugin spells names. A qualified name has dots in place of backslashes.

PHP loads each class, function and constant by its full name, so each is a package of its own.
"""

from enum import StrEnum

from codegraph.plugin import caseless, spaced

STUBS = "<php>"
PRELUDE = "file:prelude"
ARRAY, STRING, NUMBER, NULL = "array_", "string_", "number_", "null_"
"""The prelude's stand-ins for the types that are no classes. A boolean is a number."""

CURRENT, AGGREGATE = "current", "aggregate"
"""The projections that give the elements of an iterator, and of an object that makes one."""


class Space(StrEnum):
    """What a specifier names. It starts so, and goes on with the names to try, with `|` between them."""

    CLASS = "class:"
    FUNCTION = "function:"
    CONSTANT = "const:"
    NAMESPACE = "namespace:"
    FILE = "file:"


def package_of(space: Space, name: str) -> str:
    """The package that holds a definition. Only a constant's name has case."""
    return space + (name if space is Space.CONSTANT else name.lower())


def member_of(space: Space, name: str) -> str:
    """A definition's name in its package. Only a class in a namespace has one, to name an outside class."""
    namespace, _, last = name.rpartition(".")
    return caseless(last if namespace and space is Space.CLASS else "")


def method_name(name: str) -> str:
    """A method may share its name with a property, whose name is plain."""
    return caseless(spaced(name, "method"))


def constant_name(name: str) -> str:
    """The name of a class constant or an enum's case."""
    return spaced(name, "constant")


def dotted(name: str) -> str:
    """A qualified name of the source, as it is spelled here."""
    return name.strip("\\").replace("\\", ".")


CONSTRUCTOR = method_name("__construct")
