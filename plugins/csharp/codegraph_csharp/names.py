"""How C#'s kinds of names, and what its source cannot name, are spelled in terms and stubs.

A name is looked up in one of three ways: as a type, as what is called, or as any other value. So a method is
bound under `method_name` and a type under `type_name`, and each but a generic type under its plain name too.
"""

from codegraph.plugin import spaced

STUBS = "<csharp>"
PRELUDE = "System"

# In stubs, two underscores start a type that source cannot declare, or a member that is `unnamed`.
SPECIAL = "__"
ARRAY = "__array"
NULL = "__null"
OPERATORS = "__operators"
SELF = "__self"

PUBLIC = "__public"
"""Stands among the attributes of a public instance method, for frameworks."""

# The projections: a `foreach` variable, an awaited result, `T?` from `T`, and `T` from `T?` or `out T`.
ELEMENT, AWAITED, NULLABLE, UNWRAPPED, TARGET = "element", "awaited", "nullable", "unwrapped", "target"

KEYWORD_TYPES = {
    "bool": "Boolean",
    "char": "Char",
    "string": "String",
    "object": "Object",
    "decimal": "Decimal",
    "sbyte": "SByte",
    "short": "Int16",
    "int": "Int32",
    "long": "Int64",
    "nint": "IntPtr",
    "byte": "Byte",
    "ushort": "UInt16",
    "uint": "UInt32",
    "ulong": "UInt64",
    "nuint": "UIntPtr",
    "float": "Single",
    "double": "Double",
}


def method_name(name: str) -> str:
    """`name` where it is called."""
    return spaced(name, "method")


def type_name(name: str, arity: int = 0) -> str:
    """`name` among the types with so many type parameters, and among namespaces."""
    return spaced(name, f"type{arity or ''}")


def unnamed(role: str) -> str:
    """A member that syntax uses, such as an operator. No stub is taken to have one that it does not list."""
    return spaced("", f"({role})")


CONSTRUCTOR = spaced("new", "constructor")
CALL = unnamed("call")
CONVERSION = unnamed("implicit")
INDEXER = unnamed("this")
