"""Java's primitives, arrays and erasure, on nominal typing."""

from codegraph.plugin.typesystems import Nominal
from codegraph_java.names import ARRAY, PRELUDE, primitive

# Each primitive type, with its box and the primitives that it widens to.
_PRIMITIVES = {
    "boolean": ("Boolean", ""),
    "byte": ("Byte", "short int long float double"),
    "short": ("Short", "int long float double"),
    "char": ("Character", "int long float double"),
    "int": ("Integer", "long float double"),
    "long": ("Long", "float double"),
    "float": ("Float", "double"),
    "double": ("Double", ""),
}

JAVA_TYPES = Nominal(
    widening={
        primitive(name): tuple(map(primitive, wider.split())) for name, (_, wider) in _PRIMITIVES.items()
    },
    boxing={primitive(name): f"{PRELUDE}.{box}" for name, (box, _) in _PRIMITIVES.items()},
    array_type=ARRAY,
    erases_generics=True,
    functional_interfaces=True,
)
