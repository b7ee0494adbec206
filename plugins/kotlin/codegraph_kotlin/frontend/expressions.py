"""Names, members and literals."""

import re

from tree_sitter import Node

from codegraph.plugin import NOTHING, UNKNOWN, EdgeKind, Ref, part, parts
from codegraph.plugin.terms import Literal, Member, Project, Super
from codegraph_java.names import NULL, method_name, primitive
from codegraph_kotlin.frontend import types
from codegraph_kotlin.frontend.calls import callable_reference
from codegraph_kotlin.frontend.grouping import operand, postfix
from codegraph_kotlin.frontend.imports import package_before
from codegraph_kotlin.frontend.lowering import Lowering, handles

_CONSTANTS = {
    "true": Literal(primitive("boolean"), "true"),
    "false": Literal(primitive("boolean"), "false"),
    "null": Literal(NULL),
}
_ESCAPED = {"\\n": "\n", "\\t": "\t", "\\r": "\r"}
_WORD = re.compile(r"[^\W\d]\w*")


@handles("identifier")
def identifier(b: Lowering, node: Node, name: str = "", kind: str = EdgeKind.REFERENCES) -> Ref:
    """A bare name. The grammar takes some keywords for names."""
    name = name or b.word(node)
    if name in _CONSTANTS:
        return b.add(_CONSTANTS[name])
    if name in ("break", "continue"):
        b.jump()
        return NOTHING
    if name == "this":
        return _this(b, node)
    if local := b.local(name):
        return b.path_value(node, local, local)
    return (
        b.path_value(node, b.builtin(name), b.site(kind, b.value_named(name), node, name))
        if name
        else UNKNOWN
    )


@handles("this_expression")
def _this(b: Lowering, node: Node) -> Ref:
    label = part(node, "identifier")
    meant = [
        each.value for each in b.receivers[::-1] if each.label and (not label or each.label == b.word(label))
    ]
    # Whether a lambda has a receiver, only its type tells. What follows the first sure one cannot be meant.
    sure = next((index for index, each in enumerate(meant) if type(b.terms[each]) is not Project), len(meant))
    values = [b.smart_cast(each, each) for each in meant[: sure + 1]]
    if not values:
        return UNKNOWN
    b.paths[node.id] = meant[: sure + 1][-1], b.choice(*meant[: sure + 1])
    return b.choice(*values)


@handles("super_expression")
def _super(b: Lowering, node: Node) -> Ref:
    label = part(node, "identifier")
    owners = [each for each in b.owners[1:] if not label or each.definition.name == b.word(label)]
    return types.declared_type(b, node) or (b.add(Super(owners[-1].ref)) if owners else UNKNOWN)


@handles("navigation_expression")
@postfix
def _navigation(b: Lowering, node: Node, expected: Ref) -> Ref:
    return callable_reference(b, node, expected) if part(node, "::") else member(b, node)


def member(b: Lowering, node: Node, kind: str = EdgeKind.REFERENCES) -> Ref:
    """`a.b`, as it is read or written."""
    receiver, at = operand(b, node), node.children[-1]
    name = b.word(at)
    if package := package_before(b, node):
        return b.site(kind, b.add(Member(package, name)), at, name)
    base = b.lower(receiver)
    key, uncast = b.paths.get(receiver.id, (NOTHING, base))
    value = b.site(kind, b.choice(b.property_of(base, name), b.property_of(uncast, name)), at, name)
    if name == "java" and b.text(receiver).endswith("::class"):
        return b.behind(value, base)
    return b.path_value(node, b.add(Member(key, name)), value) if key else value


@handles("parenthesized_expression", "annotated_expression")
def _parenthesized(b: Lowering, node: Node, expected: Ref) -> Ref:
    return b.lower(next(reversed(parts(node)), None), expected)


@handles("string_literal", "multiline_string_literal")
def _string(b: Lowering, node: Node) -> Ref:
    b.note_string(node)
    pieces: list[str | Ref] = [""]
    previous = ""
    for each in parts(node):
        text = b.text(each)
        if each.type == "interpolation":
            pieces += [b.lower(next(reversed(parts(each)), None)) or UNKNOWN, ""]
        elif previous == "$" and (name := _WORD.match(text)):
            # The grammar leaves `$name` as text.
            pieces[-1:] = [str(pieces[-1])[:-1], identifier(b, each, name[0]), text[name.end() :]]
        else:
            pieces[-1] = str(pieces[-1]) + (
                _ESCAPED.get(text, text[1:]) if each.type == "escape_sequence" else text
            )
        previous = text
    refs = [b.add(Literal("String", each)) if isinstance(each, str) else each for each in pieces]
    for value in refs[1::2]:
        b.implicit_call(value, node, method_name("toString"))
    return b.concat("String", refs, node) if len(refs) > 1 else refs[0]


@handles("number_literal", "float_literal", "character_literal")
def _number(b: Lowering, node: Node) -> Ref:
    text = b.text(node)
    if node.type == "character_literal":
        return b.add(Literal(primitive("char")))
    if node.type == "float_literal":
        return b.add(Literal(primitive("float" if text[-1] in "fF" else "double")))
    if "u" in text.lower():
        return UNKNOWN
    return b.add(Literal(primitive("long" if text[-1] == "L" else "int"), text if text.isdecimal() else None))
