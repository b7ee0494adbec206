"""Vue's options objects and compiler macros, and the names that Nuxt imports by itself."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import replace

from tree_sitter import Node

from codegraph.plugin import NOTHING, UNKNOWN, EdgeKind, Ref, SymbolKind, Trait, join_path, part, parts, plain
from codegraph.plugin.terms import Call, Function, Module, Operation, Parameter, Variable
from codegraph_javascript import names
from codegraph_javascript.frontend.annotations import type_arguments
from codegraph_javascript.frontend.calls import handles_call
from codegraph_javascript.frontend.components import close_component, embed, global_component, new_component
from codegraph_javascript.frontend.expressions import callee
from codegraph_javascript.frontend.functions import lower_function
from codegraph_javascript.frontend.libraries import called_name
from codegraph_javascript.frontend.lowering import Component, Lowering, Naming, Shape, Side
from codegraph_javascript.frontend.members import add_method, add_property
from codegraph_javascript.frontend.nodes import FUNCTIONS, field, first_part, last_name, unwrapped
from codegraph_javascript.frontend.variables import lazily_loaded

_DEFINERS = ("vue.defineComponent", "defineComponent", "defineNuxtComponent", "vue.extend", "vue")
_STATE = ("data", "setup", "asyncData")
"""The options whose result holds members of the instance."""
_AUTO_IMPORTED = re.compile(r"(?<![^/])(components|composables|utils|stores)/")
_INSTANCE = "ComponentPublicInstance"


def lower_default(b: Lowering, component: Component, statement: Node) -> None:
    """Lower the `export default` of a component file."""
    written = unwrapped(field(statement, "value"))
    options = _options_of(written)
    if options is None:
        embed(b, component.shape, b.instance_of(b.lower(written)))
        return
    if options != written:
        _call_site(b, written)
    _lower_options(b, component, options)


def end_component(b: Lowering, component: Component) -> None:
    """Add what every instance has, such as `$emit`. A class that the file exports supplies members too."""
    for exported in b.exports.bind("default", NOTHING).terms if component is b.component else ():
        embed(b, component.shape, b.instance_of(exported))
        embed(b, component.props, b.instance_of(exported))
    embed(b, component.shape, b.instance_of(b.property_of(b.add(Module("vue")), _INSTANCE)))


def _options_of(node: Node) -> Node | None:
    last = unwrapped(found[-1]) if (found := parts(node.child_by_field_name("arguments"))) else node
    return last if last.type == "object" else None


def _call_site(b: Lowering, call: Node) -> None:
    function = call.child_by_field_name("function") or field(call, "constructor")
    made = Call(callee(b, function), construct=call.type == "new_expression")
    b.site(EdgeKind.CALLS, b.add(made), last_name(function))


@handles_call("defineComponent", "defineNuxtComponent", "extend", "Vue")
def _definition(b: Lowering, node: Node, expected: Ref) -> Ref | None:
    """A component or mixin outside a component file. Its members lie in the variable that holds it."""
    if called_name(b, node) not in _DEFINERS or not (options := _options_of(node)):
        return None
    _call_site(b, node)
    component = new_component(b, Shape(b.current, b.current.id, escaping=True))
    _lower_options(b, component, options)
    end_component(b, component)
    close_component(b, component)
    return b.object_of(component.shape) if node.type == "new_expression" else component.shape.type


def _lower_options(b: Lowering, component: Component, options: Node) -> None:
    with b.inside(component.shape.parent):
        for name, at, value in _entries(b, options):
            if name in _STATE and _is_function(value):
                _state(b, component, value)
            elif name == "props":
                _props(b, component, value)
            elif name == "components" and value.type == "object":
                for tag, _, meant in _entries(b, value):
                    lowered = b.lower(meant)
                    loaded = lazily_loaded(b, lowered) if meant.type in FUNCTIONS else lowered
                    component.registered[names.pascal_case(tag)] = loaded
            elif name in ("mixins", "extends"):
                for mixin in map(b.lower, parts(value) if value.type == "array" else [value]):
                    for source in (
                        b.instance_of(mixin),
                        *(b.property_of(mixin, each) for each in ("methods", "computed")),
                    ):
                        embed(b, component.shape, source)
            elif name in ("methods", "filters", "computed", "watch") and value.type == "object":
                for member, member_at, body in _entries(b, value):
                    _member(b, component, name, Naming(member, member_at, body), body)
            elif _is_function(value):
                _hook(b, component, Naming(name, at, value), value)
            else:
                b.lower(value)


def _entries(b: Lowering, literal: Node) -> list[tuple[str, Node, Node]]:
    """Each entry's name, its node, and its value. A method is its own value; a spread has no name."""
    found = []
    for entry in parts(literal):
        at = entry.child_by_field_name("key") or entry.child_by_field_name("name") or entry
        value = entry.child_by_field_name("value") or entry
        found.append(("" if entry.type == "spread_element" else b.key(at), at, value))
    return found


def _is_function(node: Node) -> bool:
    return node.type in FUNCTIONS or node.type == "method_definition"


def _state(b: Lowering, component: Component, node: Node) -> None:
    """`setup` and `data` are the body of the component, so they are no symbols of their own."""
    b.receivers[node.id] = b.receiver(Side(component.shape))
    takes = b.add(Function("", (b.add(Parameter("", type=b.object_of(component.props))),)))
    function = lower_function(b, node, expected=takes)
    embed(b, component.shape, b.project(b.project(function, Operation.RESULT), "await"))


def _member(b: Lowering, component: Component, section: str, naming: Naming, node: Node) -> None:
    if not naming.name:
        embed(b, component.shape, b.lower(first_part(node)))
    elif section == "watch":
        for name, at, handler in (
            _entries(b, node) if node.type == "object" else [("handler", naming.at, node)]
        ):
            if _is_function(handler):
                _hook(b, component, Naming(f"watch {naming.name}", at, handler), handler)
            elif name == "handler" and (method := b.string(handler)):
                b.may_call(b.property_of(b.object_of(component.shape), method), handler)
    elif section == "computed" and node.type == "object":
        accessors = [value for _, _, value in _entries(b, node) if _is_function(value)]
        if accessors:
            _define(b, component, replace(naming, traits=(Trait.PROPERTY,)), accessors)
    else:
        _define(b, component, replace(naming, traits=(Trait.PROPERTY,) * (section == "computed")), [node])


def _define(b: Lowering, component: Component, naming: Naming, nodes: list[Node]) -> Ref:
    naming.side = side = Side(component.shape)
    if _is_function(nodes[0]):
        return add_method(b, side, nodes, naming)
    return add_property(b, side, naming, nodes[0])


def _hook(b: Lowering, component: Component, naming: Naming, node: Node) -> None:
    b.may_call(_define(b, component, replace(naming, traits=(Trait.IMPLICIT,)), [node]), naming.at)


def _props(b: Lowering, component: Component, node: Node) -> None:
    node = unwrapped(node)
    if node.type not in ("object", "array"):
        embed(b, component.props, b.lower(node))
        return
    listed = [(b.key(each), each, each) for each in parts(node) if each.type == "string"]
    for name, at, value in listed or _entries(b, node):
        if name:
            _prop(b, component, Naming(names.camel_case(name), at, value), value)
        else:
            embed(b, component.props, b.lower(first_part(value)))


def _prop(b: Lowering, component: Component, naming: Naming, declaration: Node) -> None:
    """Its type is what `Object as PropType<T>` or `Object as () => T` asserts."""
    naming.side = Side(component.props)
    definition = b.symbol(naming, SymbolKind.FIELD, f"{naming.name}: {b.header(declaration)}")
    entries = (
        _entries(b, declaration) if declaration.type == "object" else [("type", declaration, declaration)]
    )
    declared = UNKNOWN
    for name, _, value in entries:
        lowered = lower_function(b, value) if value.type == "method_definition" else b.lower(value)
        if name == "type" and value.type == "as_expression":
            declared = b.project(lowered, Operation.RESULT) if part(value, "function_type") else lowered
        elif name == "type" and value.type == "identifier" and not b.is_free(b.text(value)):
            declared = b.instance_of(lowered)
    b.open(component.props).bind(naming.name, b.declaration(Variable(definition.id, declared)))


@handles_call("defineProps")
def _define_props(b: Lowering, node: Node, expected: Ref) -> Ref | None:
    if b.component is None:
        return None
    for declared in type_arguments(b, node):
        embed(b, b.component.props, declared)
    for argument in parts(field(node, "arguments")):
        _props(b, b.component, argument)
    return b.object_of(b.component.props)


@handles_call("defineExpose")
def _define_expose(b: Lowering, node: Node, expected: Ref) -> Ref | None:
    if b.component is None:
        return None
    embed(b, b.component.shape, b.lower(first_part(field(node, "arguments"))))
    return UNKNOWN


@handles_call("component")
def _registration(b: Lowering, node: Node, expected: Ref) -> Ref | None:
    """`app.component("my-tag", X)` makes a tag for all templates."""
    arguments = parts(field(node, "arguments"))
    if len(arguments) != 2 or not (tag := b.string(arguments[0])):
        return None
    _call_site(b, node)
    value = b.lower(arguments[1])
    b.share(
        names.COMPONENTS,
        names.pascal_case(tag),
        lazily_loaded(b, value) if arguments[1].type in FUNCTIONS else value,
    )
    return UNKNOWN


@handles_call("resolveComponent")
def _resolved(b: Lowering, node: Node, expected: Ref) -> Ref | None:
    at = first_part(field(node, "arguments"))
    if at is None or not (tag := b.string(at)):
        return None
    _call_site(b, node)
    return b.site(EdgeKind.REFERENCES, global_component(b, names.pascal_case(tag)), at, tag)


def share_auto_imports(b: Lowering) -> None:
    """Offer what lies in the folders that Nuxt scans. Only the files of a Nuxt project look there."""
    for found in () if b.module.is_test else _AUTO_IMPORTED.finditer(b.path):
        home = b.path[: found.start()].rstrip("/")
        b.open_package(names.AUTO_IMPORTS + home)
        parent, last = posixpath.split(home)
        homes = (
            [join_path(parent, each) for each in ("", "app", "src", "server")] if last == "shared" else [home]
        )
        for name, term in _offered(b, found[1], b.path[found.end() :]):
            for each in homes:
                b.share(names.AUTO_IMPORTS + each, name, term)


def _offered(b: Lowering, folder: str, inside: str) -> Iterator[tuple[str, Ref]]:
    """The exports of a file, under the names that its path inside a scanned folder gives them."""
    for name, binding in b.exports.bindings.items():
        if name == "default" and folder == "components":
            known_as = _tags(inside)
        elif name == "default":
            known_as = [names.camel_case(posixpath.basename(inside).partition(".")[0])]
        else:
            known_as = [name] if plain(name) and folder != "components" else []
        yield from ((each, b.union(*binding.terms)) for each in known_as)


def _tags(path: str) -> list[str]:
    """`base/form/FormInput.vue` is `BaseFormInput`, or `FormInput` where no prefix is used."""
    *folders, file = map(names.pascal_case, re.sub(r"(/index)?(\.\w+)+$", "", path).split("/"))
    repeats = (n for n in range(len(folders)) if re.match(rf"{''.join(folders[n:])}(?![a-z])", file))
    return ["".join([*folders[: next(repeats, len(folders))], file]), names.short_tag(file)]
