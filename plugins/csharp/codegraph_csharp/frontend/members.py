"""Methods, constructors, operators, local functions, properties, indexers, events and fields."""

from typing import cast

from msgspec.structs import replace
from tree_sitter import Node

from codegraph.plugin import (
    NOTHING,
    EdgeKind,
    Ref,
    ScopeKind,
    SymbolKind,
    Trait,
    child,
    extension_name,
    part,
    parts,
)
from codegraph.plugin.terms import Call, Function, Literal, Member, Parameter, Self, Super, Variable
from codegraph_csharp.frontend import traits
from codegraph_csharp.frontend.calls import call, lower_body
from codegraph_csharp.frontend.lowering import Lowering, handles, last, name_of
from codegraph_csharp.frontend.modifiers import Modifiers
from codegraph_csharp.frontend.parameters import Written, declare_parameter, parameters_of, spell
from codegraph_csharp.frontend.types import declare_type_parameters, segments, type_parameters
from codegraph_csharp.names import (
    AWAITED,
    CONSTRUCTOR,
    CONVERSION,
    INDEXER,
    NULL,
    PUBLIC,
    SPECIAL,
    TARGET,
    method_name,
    unnamed,
)

_NEVER_CALLED = ("predefined_type", "array_type", "tuple_type")


@handles(
    "method_declaration", "constructor_declaration", "destructor_declaration", "local_function_statement"
)
@handles("operator_declaration", "conversion_operator_declaration")
def _function(b: Lowering, node: Node) -> None:
    if (at := name_of(node)) is None:
        return
    modifiers, body, given = Modifiers(b, node), child(node, "body"), parameters_of(b, node)
    keywords, is_local = modifiers.keywords, node.type == "local_function_statement"
    name, keys, found = _naming(b, node, at, modifiers)
    if b.type.is_interface and body is None and "abstract" not in keywords:
        found.append(Trait.ABSTRACT)
    generics = ",".join(map(b.text, type_parameters(node)))
    overloaded = b.type.repeats[b.spelling(at)] > 1 and not is_local
    suffix = f"{generics and f'<{generics}>'}({spell(b, given)})" if overloaded else ""
    kind = SymbolKind.FUNCTION if is_local or not b.type.ref else SymbolKind.METHOD
    explicit = _interface(b, node, found)
    definition = modifiers.define(b, at, kind, body, found, name=name, suffix=suffix + explicit)
    with b.inside(definition), b.enter(ScopeKind.FUNCTION):
        variables = declare_type_parameters(b, node)
        result = b.lower_type(child(node, "returns", "type"))
        parameters = [declare_parameter(b, each) for each in given]
        attributes = modifiers.lower(b)
        if "public" in keywords and "static" not in keywords and node.type == "method_declaration":
            attributes += (b.builtin(PUBLIC),)
        if CONSTRUCTOR in keys:
            _chain(b, node, body)
        returned = lower_body(b, body, b.project(result, AWAITED) if "async" in keywords else result)
    receiver = parameters.pop(0) if given and "this" in given[0].keywords else NOTHING
    function = Function(
        definition.id,
        tuple(parameters),
        result or (NOTHING if CONSTRUCTOR in keys else b.instance("Void")),
        variables if is_local else b.outer_generics + variables,
        static="static" in keywords and not (b.type.is_interface or node.type == "operator_declaration"),
        abstract=body is None and "extern" not in keywords,
        overload=True,
        private=is_local
        or not (
            b.is_stub or b.type.is_interface or explicit or {"public", "protected", "internal"} & keywords
        ),
        returned=returned if result else NOTHING,
        decorators=attributes,
        receiver=NOTHING if is_local else receiver or b.receiver,
        hides="override" not in keywords and not explicit,
    )
    if is_local:
        b.fill(b.hoisted.get(node.id) or b.reserve(), function)
        return
    _bind(b, keys, function)
    if given and "params" in given[-1].keywords and given[-1].type and given[-1].type.type != "array_type":
        # The collection may be passed whole too, which the core knows only of arrays.
        whole = b.add(Parameter("", type=b.lower_type(given[-1].type)))
        _bind(b, keys, replace(function, parameters=(*parameters[:-1], whole)))
    for position, each in enumerate(parameters if name == "Deconstruct" else ()):
        _bind_position(b, position, b.project(cast(Parameter, b.terms[each]).type, TARGET))


def _naming(b: Lowering, node: Node, at: Node, modifiers: Modifiers) -> tuple[str, list[str], list[str]]:
    """A function's name, the keys that it is bound to, and the traits that follow from what it is."""
    name = b.spelling(at)
    if node.type == "constructor_declaration" and "static" not in modifiers.keywords:
        return name, [CONSTRUCTOR], [Trait.CONSTRUCTOR, *[Trait.FIXTURE] * b.type.has_tests]
    if node.type in ("constructor_declaration", "destructor_declaration"):
        return "~" * (node.type == "destructor_declaration") + name, [], [Trait.IMPLICIT]
    if node.type == "operator_declaration":
        return f"operator{name}", [unnamed(name)], [Trait.IMPLICIT]
    if node.type == "conversion_operator_declaration":
        target = "".join(b.text(child(node, "type") or at).split()).rpartition(".")[2]
        return (
            f"operator {target}",
            [CONVERSION if part(node, "implicit") else unnamed("explicit")],
            [Trait.IMPLICIT],
        )
    found = traits.of_method(name, modifiers.keywords, modifiers.attributes, in_tests=b.type.has_tests)
    return name, [method_name(name), name], found


def _interface(b: Lowering, node: Node, found: list[str]) -> str:
    """What ends the id of an explicit implementation of an interface's member. It gains a trait too."""
    for name in parts(part(node, "explicit_interface_specifier")):
        found.append(Trait.OVERRIDE)
        b.lower_type(name)
        return "#" + b.text(segments(name)[-1]).partition("<")[0]
    return ""


def _chain(b: Lowering, node: Node, body: Node | None) -> None:
    """The constructor that runs first: `this(...)`, `base(...)`, or the base's that takes no arguments."""
    chained, base = part(node, "constructor_initializer"), b.add(Super(b.type.ref))
    if chained and (at := part(chained, "this") or part(chained, "base")):
        callee = base if at.type == "base" else b.add(Member(b.add(Self(b.type.ref)), CONSTRUCTOR))
        b.site(EdgeKind.CALLS, call(b, callee, part(chained, "argument_list")), at)
    elif body and b.type.extends:
        b.site(EdgeKind.CALLS, b.add(Call(base)), body, "base")


def _bind(b: Lowering, keys: list[str], member: Function | Variable) -> None:
    if isinstance(member, Variable) and b.terms[member.value] == Literal(NULL):
        # `= null!` only quiets the compiler. The real value is set elsewhere.
        member = Variable(member.symbol, member.type, NOTHING, member.static, member.decorators)
    ref = b.add(member)
    for key in keys if b.type.ref else ():
        b.type.members.bind(
            unnamed(key.removeprefix(SPECIAL)) if b.is_stub and key.startswith(SPECIAL) else key, ref
        )
    if isinstance(member, Function) and member.receiver and keys:
        if b.is_stub:
            b.exports.bind(extension_name(keys[0]), ref)
        else:
            b.share(b.namespace, extension_name(keys[0]), ref)


def _value_keys(name: str, type: Node | None) -> list[str]:
    """A field or property is called by its name if it holds a delegate."""
    return [name] if type is None or type.type in _NEVER_CALLED else [name, method_name(name)]


def _bind_position(b: Lowering, position: int, type: Ref) -> None:
    """What a deconstruction or a positional pattern finds."""
    b.type.members.bind(unnamed(str(position)), b.add(Variable("", type)))


@handles("property_declaration", "indexer_declaration", "event_declaration")
def _property(b: Lowering, node: Node) -> None:
    """One symbol for all the accessors. It has the `property` trait if a use may run code."""
    if (at := name_of(node)) is None:
        return
    modifiers, accessors, value = Modifiers(b, node), child(node, "accessors"), child(node, "value")
    keywords, given = modifiers.keywords, parameters_of(b, node)
    has_code = accessors is None or any(child(each, "body") for each in parts(accessors))
    found: list[str] = [Trait.ABSTRACT] * (b.type.is_interface and not has_code)
    found += [Trait.PROPERTY] * bool(has_code or found or {"abstract", "virtual"} & keywords)
    suffix = f"({spell(b, given)})" if given and b.type.repeats["this"] > 1 else ""
    suffix += _interface(b, node, found)
    kind = SymbolKind.METHOD if given else SymbolKind.FIELD
    definition = modifiers.define(b, at, kind, accessors or value, found, suffix=suffix)
    with b.inside(definition), b.enter(ScopeKind.FUNCTION):
        attributes, declared = modifiers.lower(b), b.lower_type(child(node, "type"))
        parameters = tuple([declare_parameter(b, each) for each in given])
        if has_code and not b.type.repeats["field"] and not b.is_local("field"):
            b.declare("field", declared)
        returned = [lower_body(b, value, declared)]
        for accessor in parts(accessors):
            with b.enter(ScopeKind.BLOCK):
                if not part(accessor, "get"):
                    b.declare("value", declared)
                Modifiers(b, accessor).lower(b)
                body = lower_body(b, child(accessor, "body"), declared)
            returned += [body] if part(accessor, "get") else []
    getter = Function(
        definition.id,
        parameters,
        declared,
        b.outer_generics,
        static="static" in keywords and not b.type.is_interface,
        abstract=Trait.ABSTRACT in definition.traits,
        overload=bool(given),
        getter=not given,
        receiver=b.receiver,
        hides=Trait.OVERRIDE not in definition.traits,
    )
    keys = [INDEXER] if given else _value_keys(definition.name, child(node, "type"))
    if given or b.receiver:
        _bind(b, keys, getter)
    else:
        _bind_property(b, keys, getter, b.union(*returned), attributes)


def _bind_property(
    b: Lowering, keys: list[str], getter: Function, value: Ref, attributes: tuple[Ref, ...]
) -> None:
    """Values flow through a property as through a field. Its getter is there only for overriding."""
    _bind(b, keys, Variable(getter.symbol, getter.result, value, getter.static, attributes))
    if not b.is_stub:
        _bind(b, [unnamed(f"get {keys[0]}")], getter)


def positional_properties(b: Lowering, given: list[Written], parameters: tuple[Ref, ...]) -> None:
    """The properties that a record has for its parameters, unless its body declares them."""
    for position, (each, ref) in enumerate(zip(given, parameters, strict=True)):
        parameter = cast(Parameter, b.terms[ref])
        _bind_position(b, position, parameter.type)
        if each.at and not b.type.repeats[parameter.name]:
            definition = Modifiers(b, each.node).define(b, each.at, SymbolKind.FIELD, None)
            getter = Function(definition.id, result=parameter.type, getter=True)
            _bind_property(b, _value_keys(parameter.name, each.type), getter, ref, parameter.decorators)


@handles("field_declaration", "event_field_declaration")
def _fields(b: Lowering, node: Node) -> None:
    modifiers, declaration = Modifiers(b, node), part(node, "variable_declaration")
    keywords, written = modifiers.keywords, child(declaration, "type")
    is_constant = "const" in keywords or {"static", "readonly"} <= keywords
    for declarator in parts(declaration)[1:]:
        if (at := name_of(declarator)) is None:
            continue
        kind, more = (
            SymbolKind.CONSTANT if is_constant else SymbolKind.FIELD,
            [Trait.STATIC] * ("const" in keywords),
        )
        definition = modifiers.define(b, at, kind, None, more)
        with b.inside(definition), b.enter(ScopeKind.FUNCTION):
            attributes, declared = modifiers.lower(b), b.lower_type(written)
            value = b.lower(last(declarator), declared) if part(declarator, "=") else NOTHING
        variable = Variable(definition.id, declared, value, bool({"static", "const"} & keywords), attributes)
        _bind(b, _value_keys(definition.name, written), variable)
