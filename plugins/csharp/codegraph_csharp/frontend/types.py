"""Types as they are written, and type parameters."""

from tree_sitter import Node

from codegraph.plugin import NOTHING, UNKNOWN, EdgeKind, Ref, child, part, parts
from codegraph.plugin.terms import Instance, Member, Module, Self, Tuple, TypeParameter
from codegraph_csharp.frontend.lowering import Lowering
from codegraph_csharp.modules import ENCLOSING
from codegraph_csharp.names import ARRAY, KEYWORD_TYPES, NULLABLE, SELF, type_name

NAMES = ("identifier", "generic_name", "qualified_name", "alias_qualified_name")
_DOTTED = ("qualified_name", "member_access_expression")
_REFERENCES = EdgeKind.REFERENCES


def segments(name: Node) -> list[Node]:
    """The simple names in a dotted one, without an alias such as `global::`."""
    found = []
    while name.type in _DOTTED and (pair := parts(name))[1:]:
        found.append(pair[-1])
        name = pair[0]
    return [child(name, "name") or name, *found[::-1]]


def simple(b: Lowering, node: Node) -> tuple[Node, tuple[Ref, ...]]:
    """The identifier of a simple name, and its type arguments. Those of `Map<,>` are unknown."""
    if node.type != "generic_name":
        return node, ()
    at, listed = node.children[0], node.children[-1]
    arguments = tuple([b.lower_type(each) or UNKNOWN for each in parts(listed)])
    return at, arguments or (UNKNOWN,) * (listed.child_count - 1)


def named(
    b: Lowering, node: Node, head: Ref = NOTHING, suffix: str = ""
) -> tuple[Ref, tuple[Ref, ...], Node]:
    """The class that a name means, its type arguments, and its last identifier. `head` is its first part."""
    if node.type == "predefined_type":
        return b.builtin(KEYWORD_TYPES.get(b.text(node), "Void")), (), node
    names = segments(node)
    term = b.add(Module(ENCLOSING)) if b.source.startswith(b"global::", node.start_byte) else NOTHING
    arguments: tuple[Ref, ...] = ()
    for each in names:
        outer = b.add(Instance(term, arguments)) if arguments else term
        at, arguments = simple(b, each)
        text = b.spelling(at)
        name = type_name(text.removesuffix(suffix) + suffix if each is names[-1] else text, len(arguments))
        term = b.add(Member(outer, name)) if outer else (not arguments and head) or b.name(name)
    return term, arguments, at


@Lowering.handles_type(*NAMES, "member_access_expression")
def named_type(b: Lowering, node: Node, kind: str = _REFERENCES) -> Ref:
    """A value of a named type, with a site of that kind."""
    if node.type == "identifier" and (text := b.text(node)) in ("dynamic", SELF):
        return b.add(Self(b.type.ref)) if text == SELF else UNKNOWN
    term, arguments, at = named(b, node)
    if not b.is_stub and not (at is node and _is_type_parameter(b, type_name(b.spelling(at)))):
        b.site(kind, term, at)
    return b.add(Instance(term, arguments))


def _is_type_parameter(b: Lowering, name: str) -> bool:
    return (scope := b.scope_of(name)) is not None and not scope.bindings[name].named


@Lowering.handles_type("predefined_type")
def _keyword(b: Lowering, node: Node) -> Ref:
    return b.instance(KEYWORD_TYPES[text]) if (text := b.text(node)) in KEYWORD_TYPES else NOTHING


@Lowering.handles_type("implicit_type")
def _inferred(b: Lowering, node: Node) -> Ref:
    return NOTHING


@Lowering.handles_type("array_type")
def _array(b: Lowering, node: Node) -> Ref:
    b.lower(rank := child(node, "rank"))
    return b.instance("__matrix" if rank and part(rank, ",") else ARRAY, b.lower_type(child(node, "type")))


@Lowering.handles_type("pointer_type")
def _pointer(b: Lowering, node: Node) -> Ref:
    return b.instance("__pointer", b.lower_type(child(node, "type")) or UNKNOWN)


@Lowering.handles_type("nullable_type")
def _nullable(b: Lowering, node: Node) -> Ref:
    """Only a struct becomes a `Nullable`, and only its declaration says whether a name is one."""
    inner = child(node, "type")
    value = b.lower_type(inner)
    is_class = inner is None or inner.type == "array_type" or b.text(inner) in ("string", "object")
    return value if is_class else b.project(value, NULLABLE)


@Lowering.handles_type("ref_type", "scoped_type", "type_pattern")
def _modified(b: Lowering, node: Node) -> Ref:
    return b.lower_type(child(node, "type"))


@Lowering.handles_type("tuple_type")
def _tuple(b: Lowering, node: Node) -> Ref:
    items = tuple([b.lower_type(child(each, "type")) for each in parts(node)])
    names = [b.spelling(at) if (at := child(each, "name")) else "" for each in parts(node)]
    return b.add(Tuple(items, tuple(names) if any(names) else ()))


def type_parameters(node: Node) -> list[Node]:
    """The names of a declaration's type parameters."""
    return [at for each in parts(part(node, "type_parameter_list")) if (at := child(each, "name"))]


def declare_type_parameters(b: Lowering, node: Node) -> tuple[Ref, ...]:
    """Bind a declaration's type parameters in the current scope, with their constraints as bounds."""
    refs = {b.spelling(at): b.reserve() for at in type_parameters(node)}
    for name, ref in refs.items():
        b.declare(type_name(name), ref)
        b.declare(name, ref)
    bounds = {}
    for clause in node.named_children if refs else ():
        if clause.type == "type_parameter_constraints_clause":
            subject, *constraints = parts(clause)
            bounds[b.spelling(subject)] = b.union(*[_bound(b, each) for each in constraints])
    for at in type_parameters(node):
        name, is_in = b.spelling(at), (before := at.prev_sibling) is not None and before.type == "in"
        b.fill(refs[name], TypeParameter(name, bounds.get(name, NOTHING), contravariant=is_in))
    return tuple(refs.values())


def _bound(b: Lowering, constraint: Node) -> Ref:
    is_struct = b.text(constraint) in ("struct", "unmanaged")
    return b.instance("ValueType") if is_struct else b.lower_type(child(constraint, "type"))
