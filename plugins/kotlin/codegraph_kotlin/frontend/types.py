"""Types as written, lowered to the values that they describe. A nullable type is the type itself."""

import re
from collections.abc import Sequence

from tree_sitter import Node

from codegraph.plugin import NOTHING, UNKNOWN, EdgeKind, Ref, part, parts
from codegraph.plugin.terms import Function, Instance, Member, Parameter, TypeParameter
from codegraph_java.names import type_name
from codegraph_kotlin.frontend.imports import container
from codegraph_kotlin.frontend.lowering import Lowering

FORMS = ("user_type", "nullable_type", "function_type", "parenthesized_type", "non_nullable_type")
_BOXES = {"Int": "Integer", "Char": "Character"} | {
    name: name for name in ("Long", "Short", "Byte", "Float", "Double", "Boolean")
}


def written_type(node: Node | None) -> Node | None:
    """The first child that is a type."""
    return next((each for each in parts(node) if each.type in FORMS), None)


def declared_type(b: Lowering, node: Node | None) -> Ref:
    """The type that a declaration gives; `NOTHING` if it gives none."""
    return b.lower_type(written_type(node))


def boxed_type(b: Lowering, node: Node | None) -> Ref:
    """A type where the JVM has no primitive: `Int` is then `Integer`, as Java's callers see it."""
    box = _BOXES.get(re.sub(r"\W", "", b.source[node.start_byte : node.end_byte].decode())) if node else None
    return b.instance(f"${box}") if box else b.lower_type(node)


def named_class(b: Lowering, nodes: Sequence[Node]) -> Ref:
    """The class that a dotted name means. Its qualifiers are recorded as references, but not itself."""
    names = [b.word(each) for each in nodes]
    if len(names) > 1 and names[0][:1].islower():
        return b.add(Member(container(b, names[:-1]), type_name(names[-1])))
    term = b.name(type_name(names[0]))
    for qualifier, name in zip(nodes, names[1:], strict=False):
        term = b.add(Member(b.site(EdgeKind.REFERENCES, term, qualifier), type_name(name)))
    return term


@Lowering.handles_type("user_type")
def named_type(b: Lowering, node: Node, kind: str = EdgeKind.REFERENCES) -> Ref:
    """A value of a class, alias or type parameter, whose use is recorded as an edge of `kind`."""
    names = [each for each in node.named_children if each.type == "identifier"]
    if not names or names[-1].is_missing:
        return UNKNOWN
    term, name = named_class(b, names), b.word(names[-1])
    if (
        len(names) > 1
        or (scope := b.scope_of(type_name(name))) is None
        or scope.bindings[type_name(name)].named
    ):
        b.site(kind, term, names[-1], name)
    return b.add(Instance(term, type_arguments(b, node.children[-1])))


def type_arguments(b: Lowering, node: Node | None) -> tuple[Ref, ...]:
    """The arguments in a list of type arguments. With only `*`, the parameters' bounds apply."""
    arguments = []
    for each in parts(node) if node and node.type == "type_arguments" else ():
        # A name of one letter may have been respelled as `*`.
        letter = b.text(each) if each.children[0].type == "*" else "*"
        named = NOTHING if letter == "*" else b.add(Instance(b.use(type_name(letter), each)))
        arguments.append(named or boxed_type(b, written_type(each)))
    return tuple([each or UNKNOWN for each in arguments]) if any(arguments) else ()


@Lowering.handles_type("nullable_type", "parenthesized_type", "non_nullable_type")
def _inner(b: Lowering, node: Node) -> Ref:
    return declared_type(b, node)


@Lowering.handles_type("function_type")
def _function_type(b: Lowering, node: Node) -> Ref:
    *receiver, result = [b.lower_type(each) for each in parts(node) if each.type in FORMS] or [UNKNOWN]
    written = parts(part(node, "function_type_parameters"))
    types = [b.lower_type(each) if each.type in FORMS else declared_type(b, each) for each in written]
    parameters = tuple([b.add(Parameter("", type=each)) for each in types])
    return b.add(
        Function(
            "", parameters, result, receiver=b.add(Parameter("", type=receiver[0])) if receiver else NOTHING
        )
    )


def declare_type_parameters(b: Lowering, node: Node) -> tuple[Ref, ...]:
    """Bind the type parameters of a declaration in the current scope."""
    written = parts(part(node, "type_parameters"))
    refs = {b.word(at): b.reserve() for each in written if (at := part(each, "identifier"))}
    for name, ref in refs.items():
        b.declare(type_name(name), ref)
    constraints = [*written, *parts(part(node, "type_constraints"))] if written else []
    for name, ref in refs.items():
        own = [each for each in constraints if (at := part(each, "identifier")) and b.word(at) == name]
        bound = b.union(*[declared_type(b, each) for each in own])
        # An alias that is used with no arguments must not leave its own parameters behind.
        default = UNKNOWN if node.type == "type_alias" else NOTHING
        b.fill(ref, TypeParameter(name, bound, default, contravariant=b.text(own[0]).startswith("in ")))
    return tuple(refs.values())


def erasure(b: Lowering, node: Node | None) -> str:
    """A type as the id of an overload spells it: without type arguments or spaces."""
    if node is None or node.type == "type_arguments":
        return ""
    if node.type == "function_type":
        return f"Function{len(parts(part(node, 'function_type_parameters'))) + bool(part(node, '.'))}"
    if node.type == "parenthesized_type":
        return erasure(b, written_type(node))
    return "".join([erasure(b, each) for each in node.children]) if node.child_count else b.text(node)
