"""C#'s numbers, arrays and conversions, on nominal typing with reified generics."""

from codegraph.plugin import terms
from codegraph.plugin.typesystems import Reified
from codegraph_csharp.names import ARRAY, CONVERSION

_REALS = "Single Double Decimal"
_WIDENING = {
    "Boolean": "",
    "SByte": f"Int16 Int32 IntPtr Int64 {_REALS}",
    "Byte": f"Int16 UInt16 Int32 UInt32 IntPtr UIntPtr Int64 UInt64 {_REALS}",
    "Int16": f"Int32 IntPtr Int64 {_REALS}",
    "UInt16": f"Int32 UInt32 IntPtr UIntPtr Int64 UInt64 {_REALS}",
    "Char": f"UInt16 Int32 UInt32 IntPtr UIntPtr Int64 UInt64 {_REALS}",
    "Int32": f"IntPtr Int64 {_REALS}",
    "UInt32": f"UIntPtr Int64 UInt64 {_REALS}",
    "IntPtr": f"Int64 {_REALS}",
    "UIntPtr": f"UInt64 {_REALS}",
    "Int64": _REALS,
    "UInt64": _REALS,
    "Single": "Double",
    "Double": "",
    "Decimal": "",
}
_UNBOXABLE = ("Void", "Span", "ReadOnlySpan", "__collection")


class CSharpTypes(Reified):
    """The type system of C#."""

    def __init__(self) -> None:
        widening = {name: tuple(wider.split()) for name, wider in _WIDENING.items()}
        super().__init__(
            widening=widening, array_type=ARRAY, conversion_member=CONVERSION, unboxable=_UNBOXABLE
        )

    def shows(self, member: terms.Function | terms.Variable, *, on_class: bool) -> bool:
        # An explicit implementation, whose id ends in `#IName`, is reached only through its interface.
        return not member.symbol.rpartition("#")[2][:1].isalpha() or "#" not in member.symbol
