"""Lowers one Zig file to facts. A type is an ordinary expression there, so the same handlers serve both."""

from tree_sitter import Node

from codegraph import plugin
from codegraph.plugin import (
    NOTHING,
    UNKNOWN,
    Definition,
    EdgeKind,
    Ref,
    ScopeKind,
    SymbolKind,
    Trait,
    child,
    part,
    parts,
    terms,
)

_CONTAINERS = {
    "struct_declaration": SymbolKind.STRUCT,
    "union_declaration": SymbolKind.STRUCT,
    "enum_declaration": SymbolKind.ENUM,
}
_WRAPPERS = (
    "pointer_type",
    "nullable_type",
    "slice_type",
    "array_type",
    "error_union_type",
    "try_expression",
)


class Frontend(plugin.Walker):
    """`container` is the struct or file that is being lowered. `table` has the struct's members."""

    container = NOTHING
    table: plugin.OpenScope | None = None

    def symbol(self, kind: SymbolKind, node: Node, at: Node, *traits: str) -> Definition:
        """Define the declaration at `node`, with the doc comments above it."""
        comments, above = list[str](), node.prev_sibling
        while above and self.text(above).startswith("///"):
            comments.insert(0, self.text(above))
            above = above.prev_sibling
        return self.define(
            self.text(at).strip('"'),
            kind,
            node,
            at,
            signature=self.header(node, part(node, "block") or part(node, "=")),
            doc=plugin.doc_text(comments),
            exported=bool(part(node, "pub")),
            traits=traits,
        )

    def bind(self, name: str, term: Ref) -> None:
        """A declaration is seen by its bare name inside its container, and as a member from outside."""
        self.scope.bind(name, term)
        if self.table:
            self.table.bind(name, term)

    def instance_of(self, type: Node | None) -> Ref:
        """A value of the type that an expression names."""
        return self.add(terms.Instance(self.lower(type))) if type else NOTHING


handles = Frontend.handles


def extract(path: str, source: bytes) -> plugin.FileFacts:
    """The facts of a source file."""
    root = plugin.parse(plugin.grammar("tree_sitter_zig"), source)
    b = Frontend(path, source, module=path.removesuffix(".zig").replace("/", "."))
    b.problems += plugin.syntax_problems(root)
    b.container = b.add(terms.Module(path.rpartition("/")[2]))
    _declarations(b, root)
    return b.finish()


def _declarations(b: Frontend, container: Node) -> None:
    """Their order does not matter, so every name is noted before any is lowered."""
    for node in parts(container):
        if node.type.endswith("_declaration") and (at := part(node, "identifier")):
            b.scope.bind(b.text(at), NOTHING)
    for node in parts(container):
        (_constant if node.type == "variable_declaration" else Frontend.lower)(b, node)


def _value(declaration: Node) -> Node | None:
    equals = part(declaration, "=")
    return equals and equals.next_named_sibling


def _constant(b: Frontend, node: Node) -> None:
    at, value = part(node, "identifier") or node, _value(node)
    if value and value.type in _CONTAINERS:
        term = _container(b, b.symbol(_CONTAINERS[value.type], node, at), value)
    elif value and b.text(value).startswith(("@import(", "@This(")):
        # An alias is no symbol: a use of it is a use of what it names.
        term = b.lower(value)
    else:
        definition = b.symbol(SymbolKind.CONSTANT if part(node, "const") else SymbolKind.VARIABLE, node, at)
        with b.inside(definition):
            term = b.add(terms.Variable(definition.id, b.instance_of(child(node, "type")), b.lower(value)))
    b.bind(b.text(at), term)


def _container(b: Frontend, definition: Definition, body: Node) -> Ref:
    outer, ref, members = (b.container, b.table), b.reserve(), b.members()
    b.container, b.table = ref, members
    with b.inside(definition), b.enter(ScopeKind.MODULE):
        _declarations(b, body)
    b.container, b.table = outer
    return b.fill(ref, terms.Type(definition.id, members.ref))


@handles("container_field")
def _field(b: Frontend, node: Node) -> None:
    if b.table and (at := child(node, "name")):
        with b.inside(field := b.symbol(SymbolKind.FIELD, node, at)):
            type = b.instance_of(child(node, "type")) or b.add(terms.Instance(b.container))
            b.table.bind(field.name, b.add(terms.Variable(field.id, type, b.lower(_value(node)))))


@handles("function_declaration")
def _function(b: Frontend, node: Node) -> None:
    """A function of a struct is a method if its first parameter has that struct's type."""
    at, listed = child(node, "name") or node, parts(part(node, "parameters"))
    first = b.text(child(listed[0], "type") or node).split("*")[-1].removeprefix("const ") if listed else ""
    is_method = bool(b.table) and first in ("Self", "@This()", b.current.name)
    traits = [Trait.ENTRY] if b.text(at) == "main" and not b.owner else []
    definition = b.symbol(SymbolKind.METHOD if is_method else SymbolKind.FUNCTION, node, at, *traits)
    with b.inside(definition), b.enter(ScopeKind.FUNCTION):
        parameters = []
        for each in listed:
            name = b.text(child(each, "name") or each)
            parameters.append(b.declaration(terms.Parameter(name, type=b.instance_of(child(each, "type")))))
            b.declare(name, parameters[-1])
        result = b.instance_of(child(node, "type"))
        b.field(node, "body")
    function = terms.Function(definition.id, tuple(parameters[is_method:]), result, static=not is_method)
    b.bind(definition.name, b.declaration(function))


@handles("test_declaration")
def _test(b: Frontend, node: Node) -> None:
    at = part(node, "string") or part(node, "identifier") or node.children[0]
    test = b.symbol(SymbolKind.FUNCTION, node, at, Trait.TEST)
    test.is_test = True
    with b.inside(test), b.enter(ScopeKind.FUNCTION):
        b.lower(part(node, "block"))


@handles("block")
def _block(b: Frontend, node: Node) -> Ref:
    with b.enter(ScopeKind.BLOCK):
        b.lower_children(node)
    return UNKNOWN


@handles("variable_declaration")
def _local(b: Frontend, node: Node) -> None:
    """The grammar gives an assignment this form too, without the keyword."""
    if (part(node, "const") or part(node, "var")) and (at := part(node, "identifier")):
        type, value = b.instance_of(child(node, "type")), b.lower(_value(node))
        b.declare(b.text(at), type or value or UNKNOWN)
    else:
        b.lower_children(node)


@handles(
    "if_statement", "if_expression", "while_statement", "for_statement", "for_expression", "catch_expression"
)
def _capturing(b: Frontend, node: Node) -> Ref:
    """The names between bars stand for the values before them, or for the error of a `catch`."""
    b.decision()
    values: list[Ref] = []
    with b.enter(ScopeKind.BLOCK):
        for each in parts(node):
            if each.type != "payload":
                values.append(b.lower(each))
                continue
            captured = iter(() if node.type == "catch_expression" else values)
            for name in parts(each):
                b.declare(b.text(name), next(captured, UNKNOWN))
    return values[0] if values and node.type == "catch_expression" else UNKNOWN


@handles("payload")
def _payload(b: Frontend, node: Node) -> None:
    for name in parts(node):
        b.declare(b.text(name), UNKNOWN)


@handles("identifier")
def _name(b: Frontend, node: Node) -> Ref:
    """Every name is declared in its own file, so any other is a label or `_`."""
    return b.use(b.text(node), node) if b.scope_of(b.text(node)) else UNKNOWN


@handles("field_expression")
def _member(b: Frontend, node: Node) -> Ref:
    """`.name` alone takes its type from the context, and `.len` may be a slice's."""
    base, at = b.field(node, "object"), child(node, "member") or node
    if not base or b.text(at) in ("len", "ptr"):
        return UNKNOWN
    return b.site(EdgeKind.REFERENCES, b.member(base, b.text(at)), at)


@handles("call_expression")
def _call(b: Frontend, node: Node) -> Ref:
    function, *arguments = parts(node)
    if at := child(function, "member"):
        callee = b.member(b.field(function, "object") or UNKNOWN, b.text(at))
    else:
        callee = b.name(b.text(function)) if function.type == "identifier" else b.lower(function)
    call = b.add(terms.Call(callee, tuple([b.lower(each) for each in arguments])))
    return b.site(EdgeKind.CALLS, call, at or function)


@handles("struct_initializer")
def _literal(b: Frontend, node: Node) -> Ref:
    type, *fields = parts(node)
    made = b.add(terms.Call(b.lower(type), construct=True))
    for each in fields:
        b.lower(each)
    return b.site(EdgeKind.CALLS, made, child(type, "member") or type)


@handles("builtin_function")
def _builtin(b: Frontend, node: Node) -> Ref:
    name, arguments = b.text(node.children[0]), part(node, "arguments")
    if name == "@import" and arguments and (path := part(arguments, "string")):
        return b.site(EdgeKind.IMPORTS, b.add(terms.Module(b.text(path)[1:-1])), path)
    b.lower_parts(arguments)
    return b.container if name == "@This" else UNKNOWN


@handles("string")
def _string(b: Frontend, node: Node) -> Ref:
    b.note_string(node)
    return UNKNOWN


@handles(*_WRAPPERS, "unary_expression", "parenthesized_expression")
def _last(b: Frontend, node: Node) -> Ref:
    return (UNKNOWN, *b.lower_parts(node))[-1]


@handles("index_expression", "dereference_expression", "null_coercion_expression", "binary_expression")
def _first(b: Frontend, node: Node) -> Ref:
    return (*b.lower_parts(node), UNKNOWN)[0]
