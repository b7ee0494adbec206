"""How Java's three namespaces and its unnameable types are spelled in terms and stubs.

Variables keep their plain names. A type is bound under `type_name`, and under its plain name too
unless a variable has that, because an expression such as `a.b` may start with either.
"""

from codegraph.plugin import spaced

STUBS = "<java>"
PRELUDE = "java.lang"

CONSTRUCTOR = spaced("new", "constructor")

# The prelude's stub marks with `$` the types that Java source cannot declare.
ARRAY = "$array"
NULL = "$null"
OPERATORS = "$operators"

ELEMENT = "element"
"""The projection that gives the variable of an enhanced `for`."""


def method_name(name: str) -> str:
    """`name` among methods."""
    return spaced(name, "method")


def type_name(name: str) -> str:
    """`name` among types."""
    return spaced(name, "type")


def primitive(keyword: str) -> str:
    """The prelude's name for a primitive type."""
    return f"${keyword}"


def component_name(position: int) -> str:
    """The name under which a record pattern finds the component at `position`."""
    return spaced(str(position), "component")
