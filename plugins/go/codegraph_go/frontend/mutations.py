"""What changes a local variable with no assignment: a call that gets its address, or a write to a buffer.

Only frameworks read these values. They lead from a decoded struct to the request, and from
`query.String()` to its parts.
"""

import re

from tree_sitter import Node

from codegraph.plugin import Ref, parts
from codegraph.plugin.terms import Collection, Literal
from codegraph_go.frontend.lowering import Local, Lowering
from codegraph_go.frontend.syntax import literal_in

_WRITE = re.compile(rb"(\w+)\.(?:Write(?:String|Byte|Rune)?|Reset)")
_BUFFERS = ("strings.Builder", "bytes.Buffer")


def after_call(b: Lowering, call: Ref, function: Node, arguments: list[Node], values: list[Ref]) -> None:
    """Note what a call may have put in its receiver and arguments."""
    is_method = function.type == "selector_expression"
    if is_method and (write := _WRITE.fullmatch(b.source, function.start_byte, function.end_byte)):
        name = write[1].decode()
        if (local := b.local(name)) and local.buffer:
            b.update(
                name, local, b.concat("string", (b.name(name), values[0]), function) if values else _empty(b)
            )
    for argument in arguments:
        is_address = argument.type == "unary_expression" and b.source[argument.start_byte] == ord("&")
        if not is_address and argument.type != "identifier":
            continue
        name = b.text(argument).removeprefix("&")
        local = b.local(name)
        if local and local.buffer:
            b.update(name, local, b.concat("string", (b.name(name), call), function))
        elif local and (is_address or (local.blank and is_method and len(arguments) == 1)):
            b.update(name, local, b.union(b.name(name), call))


def start_at_zero(b: Lowering, name: str, local: Local, type: Node) -> None:
    """Give `var name type` its zero value, if that is a text or a list that may grow."""
    local.buffer = b.text(type) in _BUFFERS
    if local.buffer or b.text(type) == "string":
        b.update(name, local, _empty(b))
    elif type.type == "slice_type":
        b.update(name, local, b.add(Collection("Slice")))


def note_start(b: Lowering, name: str, value: Node) -> None:
    """Note whether `name := value` makes a zero value: `new(T)`, `&T{}` or `T{}`."""
    if literal := literal_in(value):
        type = None if parts(literal.child_by_field_name("body")) else literal.child_by_field_name("type")
    elif b.source.startswith(b"new(", value.start_byte):
        type = next(iter(parts(value.child_by_field_name("arguments"))), None)
    else:
        return
    if type and (local := b.local(name)):
        local.blank = literal != value
        start_at_zero(b, name, local, type)


def _empty(b: Lowering) -> Ref:
    return b.add(Literal("string", ""))
