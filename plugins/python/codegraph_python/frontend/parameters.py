"""Parameter lists. Annotations and defaults are lowered in the scope around the function."""

from collections.abc import Sequence

import msgspec
from tree_sitter import Node

from codegraph.plugin import NOTHING, Ref
from codegraph.plugin.terms import Collection, Operation, Parameter, Passing
from codegraph_python.frontend.annotations import annotated, annotation
from codegraph_python.frontend.lowering import IDENTIFIER, Lowering
from codegraph_python.frontend.type_comments import trailing_type

_RESTS = {"list_splat_pattern": Passing.REST, "dictionary_splat_pattern": Passing.KEYWORD_REST}


class Local(msgspec.Struct):
    """A parameter, and the `value` that the function's body sees under its name."""

    at: Node
    parameter: Parameter
    term: Ref
    value: Ref


def parameters(
    b: Lowering, nodes: list[Node], *, slots: bool, expected: Ref = NOTHING, comments: Sequence[Node] = ()
) -> list[Local]:
    """Lower parameters. With `slots`, arguments flow into them.

    `expected` is the function type that a lambda should have. `comments` are types, by position.
    """
    found: list[Local] = []
    positional = True
    for node in nodes:
        at, type, default = node, NOTHING, NOTHING
        metadata: tuple[Ref, ...] = ()
        if node.kind_id != IDENTIFIER and node.type not in _RESTS:
            if node.type.endswith("_separator"):
                positional = node.type == "positional_separator"
                continue
            at = next(iter(node.named_children), node)
            if note := node.child_by_field_name("type"):
                type, metadata = annotated(b, note)
            if value := node.child_by_field_name("value"):
                default = b.lower(value)
        if b.has_type_comments and not type:
            note = comments[len(found)] if len(found) < len(comments) else trailing_type(b, node)
            type = annotation(b, note) if note else NOTHING
        passing = Passing.POSITIONAL if positional else Passing.KEYWORD
        if at.kind_id != IDENTIFIER and at.type in _RESTS:
            passing, at, positional = _RESTS[at.type], at.named_children[-1], False
        elif expected and not default:
            type = b.part(expected, Operation.PARAMETER, str(len(found)))
        name = b.text(at)
        slot = b.slot(name) if slots else ""
        parameter = Parameter(name, slot, type, default, bool(default), passing, metadata)
        term = b.add(parameter)
        found.append(Local(at, parameter, term, _seen(b, term, passing)))
    return found


def _seen(b: Lowering, term: Ref, passing: Passing) -> Ref:
    if passing is Passing.REST:
        return b.add(Collection("tuple", (term,)))
    if passing is Passing.KEYWORD_REST:
        return b.instance("dict", b.literal("str"), term)
    return term
