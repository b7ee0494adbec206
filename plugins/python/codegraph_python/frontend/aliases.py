"""Type aliases, type variables and named tuples, most of which look like plain assignments."""

from tree_sitter import Node

from codegraph.plugin import NOTHING, Definition, EdgeKind, Ref, ScopeKind, SymbolKind, parts
from codegraph.plugin.terms import Alias, Base, Call, Function, Parameter, Type, TypeParameter, Variable
from codegraph_python.frontend.annotations import (
    SPECIAL_FORMS,
    annotated,
    annotation,
    subscripted,
    type_parameters,
    unwrapped,
)
from codegraph_python.frontend.calls import callee_of
from codegraph_python.frontend.lowering import CALL, IDENTIFIER, Lowering, field
from codegraph_python.frontend.strings import constant, constants, variable_doc

_VARIABLE_MAKERS = ("TypeVar", "ParamSpec", "TypeVarTuple")
_GENERIC_MODULES = ("typing.", "typing_extensions.", "collections.")
_GENERIC_BUILTINS = ("list", "dict", "set", "frozenset")
_SCALARS = ("str", "bytes", "int", "float", "bool")


def declare_type(b: Lowering, node: Node, left: Node, note: Node | None, right: Node) -> Ref:
    """Declare what `left: note = right` makes, if it is a type. Otherwise, give `NOTHING`."""
    if note:
        is_alias = b.last_name(unwrapped(note)) == "TypeAlias"
        return declare_alias(b, node, left, right) if is_alias else NOTHING
    if right.kind_id == CALL:
        maker = b.last_name(field(right, "function"))
        if maker == "namedtuple":
            return _named_tuple(b, node, left, right)
        is_type = maker in _VARIABLE_MAKERS or maker == "NewType"
        return _made_type(b, node, left, right, maker) if is_type else NOTHING
    return declare_alias(b, node, left, right) if _is_type_expression(b, right) else NOTHING


def declare_alias(b: Lowering, node: Node, left: Node, right: Node) -> Ref:
    """Declare the alias `left`, which may have a list of type parameters."""
    at, *listed = [left] if left.kind_id == IDENTIFIER else parts(left)
    definition = _define(b, node, at)
    with b.inside(definition), b.enter(ScopeKind.BLOCK):
        variables = tuple(type_parameters(b, listed[0]).values()) if listed else ()
        value, metadata = annotated(b, right)
    alias = b.add(Alias(definition.id, value, variables, metadata))
    b.declare(definition.name, alias, named=True)
    return alias


def _made_type(b: Lowering, node: Node, left: Node, call: Node, maker: str) -> Ref:
    definition = _define(b, node, left)
    options: dict[str, Ref] = {}
    with b.inside(definition):
        callee, at, name = callee_of(b, field(call, "function"))
        for argument in parts(field(call, "arguments"))[1:]:
            is_keyword = argument.type == "keyword_argument"
            option = b.text(field(argument, "name")) if is_keyword else "bound"
            value = annotation(b, field(argument, "value") if is_keyword else argument)
            options[option] = b.union(options.get(option, NOTHING), value)
        b.site(EdgeKind.CALLS.value, b.add(Call(callee)), at, name)
    bound, default = options.get("bound", NOTHING), options.get("default", NOTHING)
    if maker == "NewType":
        made = b.declaration(Type(definition.id, b.members().ref, (b.add(Base(bound)),)))
    else:
        made = b.declaration(TypeParameter(definition.name, bound, default, definition.id))
    b.declare(definition.name, made, named=True)
    return made


def _named_tuple(b: Lowering, node: Node, left: Node, call: Node) -> Ref:
    arguments = parts(field(call, "arguments"))
    listed = arguments[1] if len(arguments) > 1 else call
    names = constant(b, listed) or " ".join(constants(b, listed) or ())
    if not names:
        return NOTHING
    b.lower(call)
    definition, members, parameters = _define(b, node, left, SymbolKind.CLASS), b.members(), []
    with b.inside(definition):
        for name in names.replace(",", " ").split():
            parameters.append(b.add(Parameter(name, b.slot(name), optional=True)))
            member = b.define(name, SymbolKind.FIELD, listed, listed, signature=name)
            members.bind(name, b.add(Variable(member.id, value=parameters[-1])))
    members.bind("__init__", b.add(Function("", tuple(parameters))))
    made = b.declaration(Type(definition.id, members.ref, (b.add(Base(b.typing("NamedTuple"))),)))
    b.declare(definition.name, made, named=True)
    return made


def _define(b: Lowering, node: Node, at: Node, kind: SymbolKind = SymbolKind.TYPE) -> Definition:
    doc = variable_doc(b, node)
    return b.define(b.text(at), kind, node, at, signature=b.header(node), doc=doc)


def _is_type_expression(b: Lowering, node: Node) -> bool:
    """Whether an expression can only be a type. A bare class needs no alias: it is its own value."""
    if generic := subscripted(node):
        head = b.qualified(generic[0])
        if head.startswith(_GENERIC_MODULES) or head in _GENERIC_BUILTINS:
            return True
        return b.last_name(generic[0]) in SPECIAL_FORMS
    if node.type == "parenthesized_expression":
        return _is_type_expression(b, parts(node)[0])
    if node.type != "binary_operator" or field(node, "operator").type != "|":
        return False
    return _is_union_member(b, field(node, "right")) and _is_union_member(b, field(node, "left"))


def _is_union_member(b: Lowering, node: Node) -> bool:
    """Flags are joined by `|` too, but their names are in capitals."""
    if node.type == "none":
        return True
    name = b.qualified(generic[0] if (generic := subscripted(node)) else node).rpartition(".")[2]
    is_class = name in _SCALARS or (name[:1].isupper() and not name.isupper())
    return is_class or _is_type_expression(b, node)
