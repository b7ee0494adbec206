"""What a `def` takes and gives, as annotations declare it or else as its body shows."""

import re

import msgspec
from tree_sitter import Node

from codegraph.plugin import NOTHING, UNKNOWN, Definition, Ref, ScopeKind, Trait, parts
from codegraph.plugin.terms import (
    ClassOf,
    Collection,
    Function,
    Literal,
    Member,
    Narrow,
    Operation,
    Parameter,
    Passing,
    Possibly,
    Self,
    Super,
    Union,
)
from codegraph_python.frontend.annotations import annotation, guarded, type_parameters
from codegraph_python.frontend.lowering import IDENTIFIER, Body, Class, Lowering, field
from codegraph_python.frontend.parameters import Local, parameters
from codegraph_python.frontend.type_comments import signature_types

_WORD = re.compile(r"\w+")
_VAGUE = re.compile(r"\b(?:Any|Callable|[Tt]ype)\b")
_MANAGERS = {
    "contextmanager": ("ContextManager", "iterate"),
    "asynccontextmanager": ("AsyncContextManager", "async iterate"),
}


class Signature(msgspec.Struct):
    """A lowered header. A method's first parameter is its `receiver`, and is not among the `locals`."""

    receiver_name: str
    receiver: Ref
    locals: list[Local]
    result: Ref
    guard: Ref
    variables: dict[str, Ref]


def signature(b: Lowering, node: Node, owner: Class | None, *, on_class: bool) -> Signature:
    """Lower a function's header. `owner` is the class whose object, or which itself, it receives."""
    generic = node.child_by_field_name("type_parameters")
    if generic is None:
        return _header(b, node, owner, on_class, {})
    with b.enter(ScopeKind.BLOCK):
        return _header(b, node, owner, on_class, type_parameters(b, generic))


def _header(
    b: Lowering, node: Node, owner: Class | None, on_class: bool, variables: dict[str, Ref]
) -> Signature:
    listed, note = parts(field(node, "parameters")), node.child_by_field_name("return_type")
    comments: list[Node] = []
    if b.has_type_comments and note is None:
        comments, note = signature_types(b, node)
    name, receiver = "", NOTHING
    if owner and listed:
        at = listed[0].named_children[0] if listed[0].type == "typed_parameter" else listed[0]
        if at.kind_id == IDENTIFIER:
            name, receiver = b.text(at), _receiver(b, listed.pop(0), owner, on_class, note)
    locals = parameters(b, listed, slots=not b.is_stub, comments=comments[-len(listed) :])
    result = annotation(b, note) if note else NOTHING
    guard = guarded(b, note) if note and result == b.literal("bool") else NOTHING
    b.self_type_name = ""
    return Signature(name, receiver, locals, result, guard, variables)


def _receiver(b: Lowering, parameter: Node, owner: Class, on_class: bool, result: Node | None) -> Ref:
    own = b.add(Self(owner.term))
    receiver = b.add(ClassOf(own)) if on_class else own
    note = parameter.child_by_field_name("type")
    if note is None:
        return receiver
    # `def copy(self: T) -> T` is the older spelling of `Self`.
    words = _WORD.findall(b.text(note))
    if result and words and len(words) <= 1 + 2 * on_class and words[-1] in _WORD.findall(b.text(result)):
        b.self_type_name = words[-1]
    return b.union(receiver, annotation(b, note))


def inherit_annotations(b: Lowering, owner: Class, name: str, locals: list[Local]) -> None:
    """An override with no annotations takes those of the method that it overrides."""
    if not owner.base_names or name.startswith("__") or any(local.parameter.type for local in locals):
        return
    overridden = b.add(Member(b.add(Super(owner.term)), name))
    for position, local in enumerate(locals):
        if local.parameter.passing is Passing.POSITIONAL:
            local.value = b.union(local.value, b.part(overridden, Operation.PARAMETER, str(position)))


def call_result(b: Lowering, definition: Definition, body: Body, decorators: list[str]) -> Ref:
    """What a call gives. A coroutine, generator or context manager wraps what the body gives."""
    is_async = Trait.ASYNC in definition.traits
    result = _declared(b, definition, body) if body.result else _inferred(b, definition, body, is_async)
    for name in decorators:
        if name in _MANAGERS:
            manager, iteration = _MANAGERS[name]
            return b.typing(manager, b.part(result, iteration))
    return b.typing("Coroutine", UNKNOWN, UNKNOWN, result) if is_async and not body.yields else result


def _declared(b: Lowering, definition: Definition, body: Body) -> Ref:
    """The annotation. One such as `Callable` or `type[Form]` is opened to what the body returns."""
    # A parameter that is returned differs with each caller, so it is no result for all of them.
    returned = [ref for ref in body.returns if not _is_parameter(b, ref)]
    is_vague = _VAGUE.search(definition.signature.rpartition("->")[2])
    if not returned or not (is_vague or any(type(b.terms[ref]) in (Possibly, Function) for ref in returned)):
        return body.result
    result = b.add(Parameter("return", b.slot("return"), body.result))
    b.store(result, b.union(*returned))
    return result


def _is_parameter(b: Lowering, ref: Ref) -> bool:
    term = b.terms[ref]
    if type(term) is Union:
        return any(_is_parameter(b, item) for item in term.items)
    return _is_parameter(b, term.base) if type(term) is Narrow else type(term) is Parameter


def _inferred(b: Lowering, definition: Definition, body: Body, is_async: bool) -> Ref:
    returned = b.union(*body.returns) if body.returns else UNKNOWN
    if body.yields:
        return b.typing(
            "AsyncGenerator" if is_async else "Generator", b.union(*body.yields), UNKNOWN, returned
        )
    if not body.returns or isinstance(b.terms[returned], Literal | Collection | Self):
        return returned
    # What the body leaves unknown, a `.pyi` may declare. The body comes last too, to keep its flows.
    declared = b.part(b.twin(definition), Operation.RESULT)
    return b.first(returned, b.part(declared, "await") if is_async else declared, returned)
