"""Functions and methods. A function's `@overload` signatures and its body are one symbol."""

import re

from msgspec.structs import replace
from tree_sitter import Node

from codegraph.plugin import NOTHING, Definition, Ref, ScopeKind, SymbolKind, Trait, spaced
from codegraph.plugin.terms import (
    Function,
)
from codegraph_python.frontend.classes import class_
from codegraph_python.frontend.decorators import (
    ACCESSORS,
    DELETER,
    apply_decorators,
    inertness,
    read_decorators,
)
from codegraph_python.frontend.fixtures import declare_fixture, mark_test, pass_parameters, request_fixtures
from codegraph_python.frontend.lowering import (
    Body,
    Class,
    Decorator,
    Lowering,
    field,
    handles,
    is_special,
)
from codegraph_python.frontend.signatures import Signature, call_result, inherit_annotations, signature
from codegraph_python.frontend.strings import docstring

_CLASS_METHODS = ("__init_subclass__", "__class_getitem__", "__new__")
_GETTER = re.compile(r"property|^(getter|reify|cached_attr|declared_attr|lazy_?attr(ibute)?)$", re.IGNORECASE)


@handles("decorated_definition")
def _decorated(b: Lowering, node: Node) -> None:
    inner = field(node, "definition")
    lower = class_ if inner.type == "class_definition" else _function
    lower(b, inner, node, read_decorators(b, node))


@handles("function_definition")
def _undecorated(b: Lowering, node: Node) -> None:
    _function(b, node, node, [])


def _function(b: Lowering, node: Node, span: Node, decorators: list[Decorator]) -> None:
    owner = b.body.owner if b.scope.kind is ScopeKind.MEMBERS else None
    names = [decorator.name for decorator in decorators]
    definition = _define(b, node, span, owner, decorators, names)
    with b.inside(definition):
        function = _lower(b, node, definition, owner, decorators, names)
        term = _decorate(b, definition, function, decorators) if decorators else b.add(function)
    if function.overload:
        b.body.overloaded[definition.name] = definition
        b.scope.bind(definition.name, term)
    elif _is_setter(decorators):
        _attach_accessor(b, definition.name, term, is_deleter="deleter" in names)
    elif b.body.overloaded.pop(definition.name, None) is None:
        b.redefine(definition.name, term, span)


def _decorate(b: Lowering, definition: Definition, function: Function, decorators: list[Decorator]) -> Ref:
    term = b.reserve()
    applied, decorated = apply_decorators(b, decorators, term)
    declare_fixture(b, definition, function, decorators)
    pass_parameters(b, function, decorators, applied)
    return b.fill(term, replace(function, decorators=applied, decorated=decorated))


def _define(
    b: Lowering, node: Node, span: Node, owner: Class | None, decorators: list[Decorator], names: list[str]
) -> Definition:
    at, block = field(node, "name"), field(node, "body")
    name, header = b.text(at), b.signature(node)
    definition = b.body.overloaded.get(name)
    if definition is None:
        definition = b.define(name, SymbolKind.METHOD if owner else SymbolKind.FUNCTION, span, at)
    else:
        definition.end_line = span.end_point[0] + 1
        if "overload" in names:
            return definition
        definition.line = at.start_point[0] + 1
    definition.signature, definition.doc = header, docstring(b, block) or definition.doc
    definition.decorators = tuple([b.header(decorator.node) for decorator in decorators])
    definition.traits = _traits(name, header, owner, decorators, names) + inertness(decorators)
    mark_test(b, definition, owner, decorators)
    return definition


def _traits(
    name: str, header: str, owner: Class | None, decorators: list[Decorator], names: list[str]
) -> tuple[str, ...]:
    traits = [Trait.ASYNC] if header.startswith("async") else []
    if owner and name in ("__init__", "__new__"):
        traits.append(Trait.CONSTRUCTOR)
    if is_special(name) and name != "__init__":
        traits.append(Trait.IMPLICIT)
    if not owner or not names:
        return tuple(traits)
    if "staticmethod" in names or "classmethod" in names:
        traits.append(Trait.STATIC)
    if any(name.startswith("abstract") for name in names):
        traits.append(Trait.ABSTRACT)
    if _is_setter(decorators):
        traits += [Trait.PROPERTY, Trait.IMPLICIT]
    elif any(map(_GETTER.search, names)):
        traits.append(Trait.PROPERTY)
    return tuple(traits)


def _is_setter(decorators: list[Decorator]) -> bool:
    return any(decorator.name in ACCESSORS[1:] and "." in decorator.qualified for decorator in decorators)


def _attach_accessor(b: Lowering, name: str, accessor: Ref, *, is_deleter: bool) -> None:
    """Give a property its setter or deleter. The name still means the getter."""
    binding = b.scope.bindings.get(name)
    if is_deleter:
        b.scope.bind(spaced(name, DELETER), accessor)
    elif binding and binding.terms and type(getter := b.terms[binding.terms[-1]]) is Function:
        b.fill(binding.terms[-1], replace(getter, setter=accessor))


def _lower(
    b: Lowering,
    node: Node,
    definition: Definition,
    owner: Class | None,
    decorators: list[Decorator],
    names: list[str],
) -> Function:
    is_static = "staticmethod" in names
    on_class = "classmethod" in names or definition.name in _CLASS_METHODS
    header = signature(b, node, None if is_static else owner, on_class=on_class)
    if owner and header.locals:
        inherit_annotations(b, owner, definition.name, header.locals)
    request_fixtures(b, definition, owner, decorators, header.locals)
    body = _run(b, field(node, "body"), header, header.receiver_name if owner else b.body.receiver)
    if body.yields:
        definition.traits += (Trait.GENERATOR,)
    is_wrapped = header.result or body.yields or Trait.ASYNC in definition.traits
    return Function(
        definition.id,
        tuple([local.term for local in header.locals]),
        call_result(b, definition, body, names),
        tuple(header.variables.values()),
        static=owner is not None and (on_class or is_static),
        abstract=Trait.ABSTRACT in definition.traits or (owner is not None and owner.is_protocol),
        overload="overload" in names,
        getter=Trait.PROPERTY in definition.traits,
        guard=header.guard,
        returned=b.union(*body.yields or body.returns) if is_wrapped else NOTHING,
    )


def _run(b: Lowering, block: Node, header: Signature, receiver_name: str) -> Body:
    outer = b.body
    with b.enter(ScopeKind.FUNCTION) as scope:
        body = b.body = Body(scope, outer.owner, receiver_name, header.result)
        if header.receiver:
            b.declare(receiver_name, header.receiver)
        for name, variable in header.variables.items():
            b.declare(name, variable)
        for local in header.locals:
            parameter = local.parameter
            b.declare(parameter.name, local.value)
            if parameter.name == receiver_name:
                body.receiver = ""
            if parameter.type and local.value == local.term:
                body.declared[parameter.name] = parameter.type
        b.lower_children(block)
    b.body = outer
    return body
