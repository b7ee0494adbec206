"""Functions and methods. A function's `@overload` signatures and its body are one symbol."""

import re

from tree_sitter import Node

from codegraph.plugin import NOTHING, UNKNOWN, Definition, Ref, ScopeKind, SymbolKind, Trait
from codegraph.plugin.terms import ClassOf, Function, Passing, Self
from codegraph_python.frontend.annotations import annotation, guarded, type_parameters
from codegraph_python.frontend.classes import class_
from codegraph_python.frontend.decorators import ACCESSORS, apply_decorators, read_decorators
from codegraph_python.frontend.fixtures import declare_fixture, mark_test, request_fixtures
from codegraph_python.frontend.lowering import (
    IDENTIFIER,
    Body,
    Class,
    Decorator,
    Lowering,
    field,
    handles,
    parts,
)
from codegraph_python.frontend.parameters import Local, parameters
from codegraph_python.frontend.strings import docstring

_CLASS_METHODS = ("__init_subclass__", "__class_getitem__", "__new__")
_GETTER = re.compile(r"property|^(getter|reify|cached_attr|declared_attr|lazy_?attr(ibute)?)$", re.IGNORECASE)
_MANAGERS = {
    "contextmanager": ("ContextManager", "iterate"),
    "asynccontextmanager": ("AsyncContextManager", "async iterate"),
}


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
        term = b.add(function)
        if decorators:
            apply_decorators(b, decorators, term)
            declare_fixture(b, definition, function, decorators)
    if function.overload:
        b.body.overloaded[definition.name] = definition
        b.scope.bind(definition.name, term)
    elif b.body.overloaded.pop(definition.name, None) is None and not _is_setter(decorators):
        b.redefine(definition.name, term, span)


def _define(
    b: Lowering, node: Node, span: Node, owner: Class | None, decorators: list[Decorator], names: list[str]
) -> Definition:
    at, block = field(node, "name"), field(node, "body")
    name, signature = b.text(at), b.signature(node)
    definition = b.body.overloaded.get(name)
    if definition is None:
        definition = b.define(name, SymbolKind.METHOD if owner else SymbolKind.FUNCTION, span, at)
    else:
        definition.end_line = span.end_point[0] + 1
        if "overload" in names:
            return definition
        definition.line = at.start_point[0] + 1
    definition.signature, definition.doc = signature, docstring(b, block) or definition.doc
    definition.decorators = tuple([b.header(decorator.node) for decorator in decorators])
    definition.traits = _traits(name, signature, owner, decorators, names)
    mark_test(b, definition, owner, decorators)
    return definition


def _traits(
    name: str, signature: str, owner: Class | None, decorators: list[Decorator], names: list[str]
) -> tuple[str, ...]:
    traits = [Trait.ASYNC] if signature.startswith("async") else []
    if owner and name in ("__init__", "__new__"):
        traits.append(Trait.CONSTRUCTOR)
    if name.startswith("__") and name.endswith("__") and name != "__init__":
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


def _lower(
    b: Lowering,
    node: Node,
    definition: Definition,
    owner: Class | None,
    decorators: list[Decorator],
    names: list[str],
) -> Function:
    listed, note = parts(field(node, "parameters")), node.child_by_field_name("return_type")
    on_class = "classmethod" in names or definition.name in _CLASS_METHODS
    is_bound = owner is not None and "staticmethod" not in names and bool(listed) and _is_single(listed[0])
    first = listed.pop(0) if is_bound else None
    variables: dict[str, Ref] = {}
    if generic := node.child_by_field_name("type_parameters"):
        with b.enter(ScopeKind.BLOCK):
            variables = type_parameters(b, generic)
            receiver, locals, result = _signature(b, first, on_class, listed, note)
    else:
        receiver, locals, result = _signature(b, first, on_class, listed, note)

    outer = b.body
    with b.enter(ScopeKind.FUNCTION) as scope:
        body = b.body = Body(scope, outer.owner, "" if owner else outer.receiver, result)
        if first:
            body.receiver = b.text(first if first.kind_id == IDENTIFIER else first.named_children[0])
            b.declare(body.receiver, receiver)
        request_fixtures(b, definition, owner, decorators, locals)
        for name, variable in variables.items():
            b.declare(name, variable)
        _declare(b, locals)
        b.run(field(node, "body"))
    b.body = outer

    if body.yields:
        definition.traits += (Trait.GENERATOR,)
    return Function(
        definition.id,
        tuple([local.term for local in locals]),
        _result(b, definition, body, names),
        tuple(variables.values()),
        static=owner is not None and (on_class or "staticmethod" in names),
        abstract=Trait.ABSTRACT in definition.traits or _is_protocol(owner),
        overload="overload" in names,
        getter=Trait.PROPERTY in definition.traits,
        guard=guarded(b, note) if note and result == b.literal("bool") else NOTHING,
    )


def _is_single(parameter: Node) -> bool:
    return parameter.kind_id == IDENTIFIER or (
        parameter.type == "typed_parameter" and parameter.named_children[0].kind_id == IDENTIFIER
    )


def _is_protocol(owner: Class | None) -> bool:
    return owner is not None and owner.definition.kind is SymbolKind.INTERFACE


def _signature(
    b: Lowering, first: Node | None, on_class: bool, listed: list[Node], note: Node | None
) -> tuple[Ref, list[Local], Ref]:
    """The receiver, the other parameters and the declared result."""
    receiver = _receiver(b, first, on_class, note) if first else NOTHING
    locals = parameters(b, listed, slots=not b.is_stub)
    result = annotation(b, note) if note else NOTHING
    b.self_type_name = ""
    return receiver, locals, result


def _receiver(b: Lowering, first: Node, on_class: bool, result: Node | None) -> Ref:
    assert b.body.owner is not None
    own = b.add(Self(b.body.owner.term))
    receiver = b.add(ClassOf(own)) if on_class else own
    note = first.child_by_field_name("type")
    if note is None:
        return receiver
    # `def copy(self: T) -> T` is the older spelling of `Self`.
    words = re.findall(r"\w+", b.text(note))
    if result and len(words) == 1 + on_class and words[-1] in re.findall(r"\w+", b.text(result)):
        b.self_type_name = words[-1]
    return b.union(receiver, annotation(b, note))


def _declare(b: Lowering, locals: list[Local]) -> None:
    for local in locals:
        name = local.parameter.name
        b.declare(name, local.value)
        if name == b.body.receiver:
            b.body.receiver = ""
        if local.parameter.type and local.parameter.passing in (Passing.POSITIONAL, Passing.KEYWORD):
            b.body.declared[name] = local.parameter.type


def _result(b: Lowering, definition: Definition, body: Body, decorators: list[str]) -> Ref:
    """What a call gives, which for a coroutine, generator or context manager wraps what the body gives."""
    is_async = Trait.ASYNC in definition.traits
    returned = b.union(*body.returns) or UNKNOWN
    result = body.result or returned
    if body.yields and not body.result:
        yielded = b.union(*body.yields)
        result = (
            b.typing("AsyncGenerator", yielded)
            if is_async
            else b.typing("Generator", yielded, UNKNOWN, returned)
        )
    for name in decorators:
        if name in _MANAGERS:
            manager, iteration = _MANAGERS[name]
            return b.typing(manager, b.part(result, iteration))
    return b.typing("Coroutine", UNKNOWN, UNKNOWN, result) if is_async and not body.yields else result
