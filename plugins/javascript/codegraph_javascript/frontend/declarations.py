"""Declarations in a block: hoisting, variables, functions, enums, aliases and namespaces."""

import re
from itertools import islice

from tree_sitter import Node

from codegraph.plugin import NOTHING, UNKNOWN, OpenScope, Ref, ScopeKind, SymbolKind, Trait, parts
from codegraph.plugin.terms import Alias, Module, Variable
from codegraph_javascript.frontend import modules
from codegraph_javascript.frontend.functions import define_function, lower_function, type_parameters
from codegraph_javascript.frontend.lowering import Frame, Lowering, Naming, Shape, Side, handles
from codegraph_javascript.frontend.nodes import DEFINITIONS, field, pattern_names
from codegraph_javascript.frontend.variables import declare_variable, named_value
from codegraph_javascript.names import DISPOSERS, type_name

_FUNCTIONS = ("function_declaration", "generator_function_declaration", "function_signature")
_VARIABLES = ("lexical_declaration", "variable_declaration", "using_declaration")
_CLASSES = ("class_declaration", "abstract_class_declaration", "enum_declaration")
_TYPES = ("interface_declaration", "type_alias_declaration")
_AUGMENTATION = re.compile(rb"""declare\s+(global|module\s*["'])""")


def run_block(b: Lowering, block: Node) -> None:
    """Lower the statements of a block in the current scope, with its declarations hoisted."""
    children = block.named_children
    hoist(b, children)
    for child in children:
        b.lower(child)


def hoist(b: Lowering, statements: list[Node]) -> None:
    """Declare the names of these statements in the current scope, so that earlier code sees them."""
    functions: list[Node] = []
    for outer in statements:
        node = outer
        while node.type in ("export_statement", "ambient_declaration") and (inner := parts(node)):
            node = inner[-1]
            b.spans[node.id] = outer
        kind = node.type
        if kind in _FUNCTIONS:
            functions.append(node)
        elif kind in _VARIABLES:
            _hoist_variables(b, node)
        elif kind in _CLASSES or kind in _TYPES:
            name = b.text(field(node, "name"))
            b.declare(type_name(name), NOTHING, named=True)
            if kind in _CLASSES:
                b.declare(name, NOTHING, named=True)
        elif kind == "import_statement":
            modules.bind_imports(b, node)
    overloads: list[Node] = []
    for node, following in zip(functions, [*functions[1:], None], strict=False):
        overloads.append(node)
        name = b.text(field(node, "name"))
        if not (node.type == "function_signature" and following and b.text(field(following, "name")) == name):
            _hoist_function(b, overloads)
            overloads = []


def _hoist_variables(b: Lowering, node: Node) -> None:
    scope = _scope_for(b, node)
    for declarator in node.named_children:
        if declarator.type == "variable_declarator":
            value = declarator.child_by_field_name("value")
            named = value is not None and named_value(b, value).type in DEFINITIONS
            for name in pattern_names(field(declarator, "name")):
                b.declare(b.text(name), NOTHING, named=named or scope is b.top_scope, scope=scope)


def _hoist_function(b: Lowering, nodes: list[Node]) -> None:
    """Overload signatures share the symbol of their implementation, and calls see only them."""
    main = nodes[-1] if nodes[-1].type != "function_signature" else nodes[0]
    namings = [b.naming(node, field(node, "name")) for node in nodes]
    naming = namings[nodes.index(main)]
    definition = define_function(b, main, naming, [each.span for each in namings])
    refs = [b.reserve() for _ in nodes]
    b.hoisted.update({node.id: [] for node in nodes})
    b.hoisted[main.id] = list(zip(nodes, refs, strict=True))
    visible = [
        ref for node, ref in zip(nodes, refs, strict=True) if node.type == "function_signature"
    ] or refs
    for ref in visible:
        b.scope.bind(naming.name, ref).named = True
    shape = Shape(definition, definition.id, public=True, symbol=definition.id, function=visible[0])
    b.side_of_name[b.scope, naming.name] = b.side_of_value[refs[nodes.index(main)]] = Side(shape, static=True)


@handles(*_FUNCTIONS)
def _function(b: Lowering, node: Node) -> None:
    if node.id not in b.hoisted:
        _hoist_function(b, [node])
    group = b.hoisted[node.id]
    for each, ref in group:
        side = b.side_of_value[next(ref for other, ref in group if other == node)]
        naming = b.naming(each, field(each, "name"))
        lower_function(b, each, naming, side.shape.parent, ref=ref, own=side.shape, overload=len(group) > 1)


@handles(*_VARIABLES)
def _variables(b: Lowering, node: Node) -> None:
    scope = _scope_for(b, node)
    declarators = parts(node)
    constant = b.source.startswith(b"const", node.start_byte)
    for declarator in declarators:
        if declarator.type != "variable_declarator":
            b.lower(declarator)
        elif not modules.bind_required(b, declarator, scope):
            span = b.spans.get(node.id, node) if len(declarators) == 1 else declarator
            declare_variable(
                b, declarator, span, scope, SymbolKind.CONSTANT if constant else SymbolKind.VARIABLE
            )
            if node.type == "using_declaration":
                at = field(declarator, "name")
                b.implicit_call(b.name(b.text(at)), at, *DISPOSERS)


def _scope_for(b: Lowering, declaration: Node) -> OpenScope:
    return b.function_scope if declaration.type == "variable_declaration" else b.scope


@handles("type_alias_declaration")
def _alias(b: Lowering, node: Node) -> None:
    naming = b.naming(node, field(node, "name"))
    definition = b.symbol(naming, SymbolKind.TYPE, b.header(naming.span).rstrip(";"))
    with b.inside(definition), b.enter(ScopeKind.BLOCK):
        parameters = type_parameters(b, node)
        value = b.lower_type(field(node, "value")) or UNKNOWN
    b.scope.bind(type_name(naming.name), b.declaration(Alias(definition.id, value, parameters)))


@handles("enum_declaration")
def _enum(b: Lowering, node: Node) -> None:
    naming, body = b.naming(node, field(node, "name")), field(node, "body")
    definition = b.symbol(naming, SymbolKind.ENUM, b.header(naming.span, body))
    side = Side(Shape(definition, definition.id, public=True, symbol=definition.id), static=True)
    members = b.open(side.shape)
    b.side_of_name[b.scope, naming.name] = side
    b.scope.bind(naming.name, side.shape.type)
    b.scope.bind(type_name(naming.name), side.shape.type)
    with b.inside(definition), b.enter(ScopeKind.BLOCK):
        for member in parts(body):
            at = member.child_by_field_name("name") or member
            constant = b.symbol(Naming(b.key(at), at, member, side), SymbolKind.CONSTANT, b.header(member))
            value = b.lower(member.child_by_field_name("value")) or b.builtin_value("Number")
            variable = b.declaration(Variable(constant.id, value=value, static=True))
            members.bind(constant.name, variable)
            b.declare(constant.name, variable, named=True)


@handles("internal_module", "module")
def _namespace(b: Lowering, node: Node) -> None:
    """A namespace adds to the class, function or namespace that has its name. `declare module` binds none."""
    at, body = field(node, "name"), node.child_by_field_name("body")
    names = [b.text(at)] if at.type == "string" else b.text(at).split(".")
    naming = b.naming(node, at)
    side = b.side_of_name.get((b.scope, names[0]))
    if side is None:
        naming.name = names[0]
        side, variable = _new_namespace(b, naming, body)
        b.side_of_name[b.scope, names[0]] = side
        b.scope.bind(names[0], variable)
    for name in names[1:]:
        if name not in side.shape.inner:
            side.shape.inner[name], variable = _new_namespace(b, Naming(name, at, naming.span, side), body)
            b.open(side.shape).bind(name, variable)
        side = side.shape.inner[name]
    if body is None:
        return
    outer = b.top_scope, b.namespace
    with b.inside(side.shape.parent), b.function_body(Frame()):
        b.top_scope, b.namespace = b.scope, side
        if at.type == "string":
            b.scope.fallbacks.append(b.add(Module(b.key(at))))
        run_block(b, body)
        if b.is_ambient:
            modules.export_everything(b)
    b.top_scope, b.namespace = outer


def _new_namespace(b: Lowering, naming: Naming, body: Node | None) -> tuple[Side, Ref]:
    definition = b.symbol(naming, SymbolKind.NAMESPACE, b.header(naming.span, body))
    shape = Shape(definition, definition.id, public=True)
    static = naming.side is not None and naming.side.static
    return Side(shape), b.declaration(Variable(definition.id, value=b.object_of(shape), static=static))


@handles("ambient_declaration")
def _ambient(b: Lowering, node: Node) -> None:
    outer, b.is_ambient = b.is_ambient, True
    defined = len(b.definitions)
    for child in parts(node):
        if child.type == "statement_block":
            before = set(b.module_scope.bindings)
            run_block(b, child)
            b.global_names |= b.module_scope.bindings.keys() - before
        else:
            b.lower(child)
    b.is_ambient = outer
    if _AUGMENTATION.match(b.source, node.start_byte):
        # The compiler applies these to every file, with no import.
        for definition in islice(b.definitions.values(), defined, None):
            definition.traits += (Trait.IMPLICIT,)
