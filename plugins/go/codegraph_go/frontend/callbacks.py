"""The methods that the standard library calls on the values that it is given."""

from tree_sitter import Node

from codegraph.plugin import Ref, child, under
from codegraph_go.frontend.lowering import Lowering

_PRINTED = ("Format Error String",)
_SORTED = ("Len", "Less", "Swap")
_PRINTERS = "Print Printf Println"

# Each string lists methods of which the first that a value has is called.
_CALLED = {
    **under(["fmt"], {f"{_PRINTERS} Sprint Sprintf Sprintln Fprint Fprintf Fprintln Errorf": _PRINTED}),
    **under(["log"], {f"{_PRINTERS} Fatal Fatalf Fatalln Panic Panicf Panicln": _PRINTED}),
    **under(["sort"], {"Sort Stable IsSorted Reverse": _SORTED}),
    **under(
        ["container/heap"], {"Init Fix": _SORTED, "Push": ("Push", *_SORTED), "Pop Remove": ("Pop", *_SORTED)}
    ),
    **under(["encoding/json"], {"Marshal MarshalIndent": ("MarshalJSON MarshalText",)}),
    **under(["encoding/json"], {"Unmarshal": ("UnmarshalJSON UnmarshalText",)}),
    **under(["encoding/xml"], {"Marshal MarshalIndent": ("MarshalXML",), "Unmarshal": ("UnmarshalXML",)}),
    **under(["errors"], {"Is": ("Is", "Unwrap"), "As": ("As", "Unwrap"), "Unwrap": ("Unwrap",)}),
    **under(["flag"], {"Var": ("Set", "String")}),
}
_STREAMS = {
    **under(
        ["io"],
        {
            "Copy CopyN CopyBuffer": ("Write", "Read"),
            "ReadAll ReadFull": ("Read",),
            "WriteString": ("Write",),
        },
    ),
    **under(
        ["bufio", "encoding/json"],
        {"NewReader NewScanner NewDecoder": ("Read",), "NewWriter NewEncoder": ("Write",)},
    ),
    **under(["fmt"], {"Fprint Fprintf Fprintln": ("Write",)}),
}
"""The method that is called on each of the first arguments."""


def note(b: Lowering, function: Node, arguments: list[Node], values: list[Ref]) -> None:
    """Record what a call of `package.Function` calls on its arguments."""
    package, member = child(function, "operand"), child(function, "field")
    if package is None or member is None or b.local(qualifier := b.text(package)):
        return
    name = f"{b.import_paths.get(qualifier)}.{b.text(member)}"
    streams = _STREAMS.get(name, ())
    for position, (argument, value) in enumerate(zip(arguments, values, strict=False)):
        for methods in streams[position : position + 1] or _CALLED.get(name, ()):
            b.implicit_call(value, argument, *methods.split())
