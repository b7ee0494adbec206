"""Components of Vue, Svelte and Angular. Each is a class, whose constructor takes its props.

Their templates arrive compiled to JavaScript, with calls of these functions:

    $$template(function () {...}, Class)    the names in the body may be members of the class
    $$template(function () {...}, this)     they may be the script's too, which then come first
    $$render(Tag, {props})                  a `renders` site, as for an element of JSX
    $$pipe("|name", value)                  a call of an Angular pipe
    $$mention(name)                         a reference, if there is such a name
"""

import posixpath
import re

from tree_sitter import Node

from codegraph.plugin import NOTHING, UNKNOWN, EdgeKind, Ref, SymbolKind, Trait, parts
from codegraph.plugin.terms import Base, Function, Inheritance, Module, Parameter, Variable
from codegraph_javascript import names
from codegraph_javascript.frontend.calls import handles_call
from codegraph_javascript.frontend.expressions import callee
from codegraph_javascript.frontend.jsx import Props
from codegraph_javascript.frontend.lowering import Component, Frame, Lowering, Shape, Side
from codegraph_javascript.frontend.nodes import field, first_part, last_name

_RUNES = ("state", "derived", "props", "effect")
_LIBRARY_TAG = re.compile(r"(V|El|Q|B|A|N|U|Van|Ion|Router|Nuxt|Client|Dev|I18n)[A-Z]|Nuxt$")
"""The prefixes of component libraries. Any other tag that is not found stays unresolved."""


def begin_file(b: Lowering, root: Node) -> Component:
    """Define the component that a file is, under the name that tools give it."""
    name = names.pascal_case(posixpath.basename(b.path).partition(".")[0]) or "Component"
    definition = b.define(name, SymbolKind.CLASS, root, root, signature=f"<{name}>", traits=[Trait.COMPONENT])
    definition.exported = b.is_module = True
    b.component = new_component(b, Shape(definition, name, public=True, symbol=name))
    b.component.registered[name] = b.component.shape.type
    return b.component


def end_file(b: Lowering, component: Component) -> None:
    """Make the component the file's default export."""
    close_component(b, component)
    b.exports.bindings.pop("default", None)
    b.exports.bindings.pop(names.DEFAULT_TYPE, None)
    for name in ("default", names.DEFAULT_TYPE):
        b.exports.bind(name, component.shape.type)


def new_component(b: Lowering, shape: Shape) -> Component:
    """A component whose members are those of `shape`."""
    props = Shape(shape.parent, shape.prefix, public=shape.public, interface=True)
    b.open(shape)
    embed(b, shape, b.object_of(props))
    return Component(shape, props)


def close_component(b: Lowering, component: Component) -> None:
    """Let a rendering pass the props."""
    takes = b.declaration(Parameter("props", type=b.object_of(component.props), optional=True))
    b.open(component.shape).bind("constructor", b.declaration(Function("", (takes,))))


def embed(b: Lowering, shape: Shape, value: Ref) -> None:
    """Let a shape have the members of a value."""
    if value:
        shape.bases.append(b.add(Base(value, Inheritance.EMBEDS)))


def bind_stores(b: Lowering) -> None:
    """In Svelte, `$count` is the value of the store `count`."""
    for store in sorted(set(re.findall(r"(?<![\w$])\$(\w+)", b.source.decode())) - set(_RUNES)):
        if store in b.module_scope.bindings:
            b.module_scope.bind(f"${store}", b.name(store))


def take_exports(b: Lowering, component: Component) -> None:
    """In Svelte, an exported variable is a prop, and an exported function a method."""
    for name, binding in b.exports.bindings.items():
        for term in binding.terms:
            b.open(component.props).bind(name, term)


@handles_call("$props")
def _props_rune(b: Lowering, node: Node, expected: Ref) -> Ref:
    if b.component:
        embed(b, b.component.props, expected or UNKNOWN)
    return expected or UNKNOWN


@handles_call("$$template")
def _template(b: Lowering, node: Node, expected: Ref) -> Ref:
    function, *named = parts(field(node, "arguments")) or [node]
    side = b.side_of_name.get((b.module_scope, b.text(named[0]))) if named else None
    shape = side.shape if side else b.component.shape if b.component else None
    this = b.receiver(Side(shape)) if shape else b.instance_of(b.shared(names.TEMPLATES, b.path))
    with b.inside(shape.parent if shape else b.current), b.function_body(Frame(this)):
        if named and named[0].type == "this":
            # A variable of the script, such as a destructured prop, hides the member of that name.
            for name in b.module_scope.bindings:
                b.declare(name, b.name(name), named=True)
        b.scope.fallbacks.append(this)
        b.declare("$event", b.add(Variable("", UNKNOWN)))
        b.field(function, "body")
    return UNKNOWN


@handles_call("$$render")
def _render(b: Lowering, node: Node, expected: Ref) -> Ref:
    if len(arguments := parts(field(node, "arguments"))) < 2:
        return NOTHING
    tag, entries = arguments[0], arguments[-1]
    component = _tag_value(b, tag)
    # A selector is Angular's, where the inputs are fields of the class.
    props = Props(b, component, b.instance_of(component) if tag.type == "string" else NOTHING)
    for entry in parts(entries):
        if entry.type == "pair":
            props.add(b.key(field(entry, "key")), field(entry, "key"), [field(entry, "value")])
        else:
            props.spread(first_part(entry))
    at = last_name(tag)
    return b.site(EdgeKind.RENDERS, props.call(), at, b.key(at) if at.type != "ternary_expression" else "()")


def _tag_value(b: Lowering, tag: Node) -> Ref:
    """A tag names a binding of the script, or else a component that is registered here or for all files."""
    if tag.type == "string":
        return b.first(b.shared(names.COMPONENTS, b.key(tag)), b.add(Module(names.GLOBAL + b.key(tag))))
    if tag.type != "identifier":
        return callee(b, tag)
    name = b.text(tag)
    for spelling in (name, name[0].lower() + name[1:]):
        if not b.is_free(spelling) and (spelling == name or name not in _registered(b)):
            return b.name(spelling)
    if name in _registered(b):
        return _registered(b)[name]
    return global_component(b, name)


def global_component(b: Lowering, name: str) -> Ref:
    """What a tag means if no script binds it. Nuxt also has each component as `LazyName`."""
    spellings = list(dict.fromkeys((name, name.removeprefix("Lazy"))))
    offered = [b.shared(names.AUTO_IMPORTS, each) for each in (*spellings, *map(names.short_tag, spellings))]
    otherwise = b.add(Module(names.GLOBAL + name)) if _LIBRARY_TAG.match(name) else UNKNOWN
    return b.first(b.shared(names.COMPONENTS, name), *offered, otherwise)


def _registered(b: Lowering) -> dict[str, Ref]:
    return b.component.registered if b.component else {}


@handles_call("$$mention")
def _mention(b: Lowering, node: Node, expected: Ref) -> Ref:
    for at in parts(field(node, "arguments")):
        meant = b.shared(names.COMPONENTS, b.key(at)) if at.type == "string" else b.name(b.text(at))
        b.site(EdgeKind.REFERENCES, b.if_any(meant), at, b.key(at))
    return UNKNOWN
