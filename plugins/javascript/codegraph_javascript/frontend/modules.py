"""Imports and exports, in the forms of ES modules, TypeScript and CommonJS.

A name may be a value, a type or both, and a file cannot tell which when it imports one. So imports and
re-exports bind it in both spaces, and a type with no value of its name is exported as a value too.
"""

import re

from tree_sitter import Node

from codegraph.plugin import NOTHING, EdgeKind, OpenScope, Reason, Ref, SymbolKind, part, parts, plain
from codegraph.plugin.terms import Function, Module, Name, Variable
from codegraph_javascript.frontend.lowering import Lowering, Naming, Side, handles
from codegraph_javascript.frontend.nodes import DEFINITIONS, field, final_value, pattern_names, unwrapped
from codegraph_javascript.frontend.patterns import destructure
from codegraph_javascript.frontend.requiring import is_exports, required, required_module, required_specifier
from codegraph_javascript.frontend.variables import top_level_variable
from codegraph_javascript.names import (
    AUTO_IMPORTS,
    COMMONJS,
    DECLARATIONS,
    DEFAULT,
    DEFAULT_TYPE,
    FILE,
    type_name,
)

_AUTO_IMPORTED = (Module("#imports"), Module("#components"))
"""The modules in which Nuxt gathers what needs no import."""
_EXPLICIT_EXPORTS = re.compile(rb"^export\s*(?:[{=]|default \w+;?$)", re.MULTILINE)


def bind_imports(b: Lowering, node: Node) -> None:
    """Declare what an `import` statement brings in."""
    b.is_module = True
    if b.is_typescript:
        b.import_statements.append(node)
    if clause := part(node, "import_require_clause"):
        source = field(clause, "source")
        module = b.site(EdgeKind.IMPORTS, required_module(b, b.key(source)), source, b.key(source))
        value = required(b, b.key(source))
        _bind(b, parts(clause)[0], value, b.property_of(module, DEFAULT_TYPE))
        return
    module = _module(b, field(node, "source"))
    for form in parts(part(node, "import_clause")):
        if form.type == "identifier":
            _bind(b, form, *_imported(b, module, "default", form))
        elif form.type == "namespace_import":
            _bind(b, parts(form)[0], module, NOTHING)
        for specifier in parts(form) if form.type == "named_imports" else ():
            if at := specifier.child_by_field_name("name"):
                _bind(b, specifier.child_by_field_name("alias") or at, *_imported(b, module, b.key(at), at))


def mark_type_imports(b: Lowering) -> None:
    """Mark the imports that TypeScript drops: those whose names are never used as values.

    Decorators may have the compiler emit the types of what they decorate, so their files keep theirs.
    """
    if not b.import_statements:
        return
    used = {term.name for term in b.terms if type(term) is Name}
    keeps_all = any(each.decorators for each in b.definitions.values())
    for node in b.import_statements:
        forms = parts(part(node, "import_clause"))
        items = [item for form in forms for item in (parts(form) if form.type == "named_imports" else [form])]
        _mark_declared_types(b, node, items)
        unused = [item for item in items if b.text((parts(item) or [item])[-1]) not in used]
        for each in () if keeps_all else [node] if items and unused == items else unused:
            b.mark_imports(each, Reason.TYPE_ONLY)


def _mark_declared_types(b: Lowering, statement: Node, items: list[Node]) -> None:
    marked = [item for item in items if item.child_count > 1 and item.children[0].type == "type"]
    is_whole = part(statement, "type") or (items and marked == items)
    for each in [statement] if is_whole else marked:
        b.mark_imports(each, Reason.TYPE_ONLY)


@handles("import_statement")
def _import(b: Lowering, node: Node) -> None:
    """Hoisting has bound its names."""


@handles("import_alias")
def _import_alias(b: Lowering, node: Node) -> None:
    at, target = parts(node)[:2]
    first, *names = b.text(target).split(".")
    value, type = b.name(first), b.name(type_name(first))
    for name in names:
        value, type = b.property_of(value, name), b.property_of(value, type_name(name))
    _bind(b, at, value, type)


def _module(b: Lowering, source: Node) -> Ref:
    specifier = b.key(source)
    return b.site(EdgeKind.IMPORTS, b.add(Module(specifier)), source, specifier)


def _imported(b: Lowering, module: Ref, name: str, at: Node) -> tuple[Ref, Ref]:
    """The value and the type that a module exports as `name`."""
    keys = (DEFAULT, DEFAULT_TYPE) if name == "default" else (name, type_name(name))
    value, type = (b.property_of(module, key) for key in keys)
    if b.terms[module] in _AUTO_IMPORTED:
        value = b.first(b.shared(AUTO_IMPORTS, name), value)
    b.site(EdgeKind.IMPORTS, value, at, b.key(at))
    return value, type


def _bind(b: Lowering, at: Node, value: Ref, type: Ref) -> None:
    b.scope.bind(b.text(at), value)
    if type:
        b.scope.bind(type_name(b.text(at)), type)


def bind_required(b: Lowering, declarator: Node, scope: OpenScope) -> bool:
    """Declare the names of `x = require(...)`, `{x} = require(...)` or `x = require(...).x` as imports."""
    initial, target = declarator.child_by_field_name("value"), field(declarator, "name")
    if initial is None:
        return False
    call, path = unwrapped(initial), []
    while call.type == "member_expression":
        path.append(field(call, "property"))
        call = field(call, "object")
    if required_specifier(b, call) is None:
        return False
    value = b.lower(call)
    for at in reversed(path):
        value = b.site(EdgeKind.IMPORTS, b.property_of(value, b.text(at)), at)
    if not path and target.type == "identifier":
        b.site(EdgeKind.IMPORTS, value, target)

    def bind(at: Node, member: Ref) -> None:
        scope.bind(b.text(at), member).named = True

    destructure(b, target, value, bind, EdgeKind.IMPORTS)
    return True


@handles("export_statement")
def _export(b: Lowering, node: Node) -> None:
    b.is_module |= b.namespace is None
    source = node.child_by_field_name("source")
    module = _module(b, source) if source else NOTHING
    if source:
        _mark_declared_types(b, node, parts(part(node, "export_clause")))
    is_default = part(node, "default") is not None
    if declaration := node.child_by_field_name("declaration"):
        b.lower(declaration)
        for name in _declared_names(b, declaration):
            _export_local(b, name, "default" if is_default else name)
    elif value := node.child_by_field_name("value"):
        _export_default(b, value, part(node, "default") or node, node)
    elif clause := part(node, "export_clause"):
        for specifier in parts(clause):
            _export_specifier(b, specifier, module)
    elif namespace := part(node, "namespace_export"):
        _publish(b, b.key(namespace.children[-1]), module, NOTHING)
    elif module:
        b.exports.fallbacks.append(module)
    elif (sign := part(node, "=")) and parts(node):
        replace_exports(b, parts(node)[-1], sign, node)


def _declared_names(b: Lowering, node: Node) -> list[str]:
    if node.type == "ambient_declaration":
        return [name for child in parts(node) for name in _declared_names(b, child)]
    if at := parts(node)[0] if node.type == "import_alias" else node.child_by_field_name("name"):
        return [b.text(at).partition(".")[0]]
    declarators = [child for child in node.named_children if child.type == "variable_declarator"]
    return [b.text(at) for declarator in declarators for at in pattern_names(field(declarator, "name"))]


def _export_specifier(b: Lowering, specifier: Node, module: Ref) -> None:
    if (at := specifier.child_by_field_name("name")) is None:
        return
    public = b.key(specifier.child_by_field_name("alias") or at)
    if module:
        _publish(b, public, *_imported(b, module, b.key(at), at))
    else:
        if b.is_free(b.text(at)) and b.is_free(type_name(b.text(at))):
            # The file declares no such name, which is worth an unresolved site.
            b.site(EdgeKind.REFERENCES, b.name(b.text(at)), at)
        _export_local(b, b.text(at), public)


def _export_local(b: Lowering, name: str, public: str) -> None:
    value, type = (NOTHING if b.is_free(key) else b.name(key) for key in (name, type_name(name)))
    if b.namespace is None:
        b.exported_names.add(name)
        _publish(b, public, value or type or b.name(name), type)
        return
    _publish(b, public, value, type)
    if member := b.definitions.get(f"{b.current.id}.{name}"):
        b.public_members.insert(0, member)


def export_everything(b: Lowering) -> None:
    """Export all that the current module or namespace declares, as ambient ones do."""
    for name in dict.fromkeys(map(plain, b.scope.bindings)):
        if f"{b.current.id}.{name}".lstrip(".") in b.definitions:
            _export_local(b, name, name)


def _publish(b: Lowering, name: str, value: Ref, type: Ref) -> None:
    scope = b.open(b.namespace.shape) if b.namespace else b.exports
    if b.namespace and b.namespace.static and value:
        value = b.add(Variable("", value=value, static=True))
    for key, term in ((name, value), (DEFAULT_TYPE if name == "default" else type_name(name), type)):
        if term and term not in scope.bind(key, NOTHING).terms:
            scope.bind(key, term)


def _export_default(b: Lowering, node: Node, at: Node, span: Node) -> None:
    inner = unwrapped(node)
    if inner.type == "identifier":
        _export_local(b, b.text(inner), "default")
    elif inner.type in DEFINITIONS:
        value = _named_export(b, node, at, span)
        _publish(b, "default", value, value if inner.type == "class" else NOTHING)
    else:
        top_level_variable(b, Naming("default", at, span), SymbolKind.CONSTANT, node, span)
        _export_local(b, "default", "default")


def _named_export(b: Lowering, node: Node, at: Node, span: Node) -> Ref:
    """A function or class that is the module's value goes by its own name, or else by `default`."""
    inner = final_value(node)
    own = inner.child_by_field_name("name")
    naming = b.namings.setdefault(inner.id, Naming(b.text(own) if own else "default", own or at, span))
    b.exported_names.add(naming.name)
    return b.lower(node)


def replace_exports(b: Lowering, node: Node, at: Node, span: Node) -> Ref:
    """Lower `module.exports = node` or `export = node`."""
    b.is_module = True
    inner = final_value(node)
    if inner.type == "object" and inner.id not in b.literal_sides:
        b.literal_sides[inner.id] = b.exports_side
        return b.lower(node)
    if is_exports(b, inner):
        return b.lower(node)
    value = _named_export(b, node, at, span) if inner.type in DEFINITIONS else b.lower(node)
    b.commonjs.append(value)
    b.commonjs_side = b.side_of_value.get(value)
    if inner.type == "identifier":
        b.exported_names.add(b.text(inner))
        b.commonjs_side = b.side_of_name.get((b.module_scope, b.text(inner)))
    elif b.commonjs_side:
        b.exported_names.add(b.commonjs_side.shape.parent.name)
    return value


def close_exports(b: Lowering) -> None:
    """Make the module look the same to `import` and to `require`."""
    exports = b.exports
    if b.is_ambient and b.is_module and not _EXPLICIT_EXPORTS.search(b.source):
        export_everything(b)
    if b.commonjs:
        value = b.union(*b.commonjs)
        exports.fallbacks.append(value)
        exports.bind(DEFAULT_TYPE, value)
        exports.bind(COMMONJS, _with_added_exports(b, value, b.commonjs_side))
    if "default" in exports.bindings:
        exports.bind(DEFAULT, b.union(*exports.bindings["default"].terms))
    elif b.commonjs or b.exports_side.shape.type:
        exports.bind(DEFAULT, required(b, FILE + b.path))
    if not b.is_typescript:
        exports.fallbacks.append(b.add(Module(DECLARATIONS + b.path)))


def _with_added_exports(b: Lowering, value: Ref, side: Side | None) -> Ref:
    """`value`, with what `module.exports.name = ...` has added to it."""
    if not b.exports_side.shape.type:
        return value
    if side is None:
        return b.union(value, b.object_of(b.exports_side.shape))
    members = b.open(side.shape)
    for name, binding in b.exports.bindings.items():
        for term in binding.terms if name not in members.bindings else ():
            declared = b.terms[term]
            symbol = declared.symbol if isinstance(declared, Variable | Function) else ""
            members.bind(name, b.declaration(Variable(symbol, value=term, static=side.static)))
    return value
