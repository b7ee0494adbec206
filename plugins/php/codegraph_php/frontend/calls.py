"""Calls, `new`, and the values that PHP takes for functions."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from codegraph.plugin import NOTHING, UNKNOWN, EdgeKind, Ref, child, part, parts, plain, terms
from codegraph_php.frontend.lowering import NAMES, Lowering
from codegraph_php.frontend.strings import constant_text
from codegraph_php.names import Space, method_name

if TYPE_CHECKING:
    from tree_sitter import Node

_FORWARDING = ("call_user_func", "call_user_func_array", "forward_static_call", "forward_static_call_array")
_TAKES_FUNCTION_NAME = re.compile(
    r"array_(map|filter|reduce|walk\w*)|u[ak]?sort|preg_replace_callback|call_user_func\w*|ob_start"
    r"|set_(error|exception)_handler|spl_autoload_register|register_shutdown_function"
)
_FUNCTION_NAME = re.compile(r"(?:([\w\\]+)::)?([^\W\d][\w\\]*)")
_CALLS_METHOD = {"count": "count", "json_encode": "jsonSerialize", "iterator_to_array": "getIterator"}
_ASSERTS_TYPE = ("assertInstanceOf",)
_CLOSURES = ("anonymous_function", "arrow_function")


def arguments(
    b: Lowering, node: Node | None, call: Ref, *, names_functions: bool = False
) -> tuple[tuple[Ref, ...], tuple[str, ...]]:
    """The values and keywords of a call's arguments."""
    values, keywords = [], []
    for position, argument in enumerate(filter(parts, parts(node))):
        keyword, given = child(argument, "name"), parts(argument)[-1]
        expected = b.add(terms.Expected(call, str(position))) if given.type in _CLOSURES else NOTHING
        value = b.lower(given, expected) or UNKNOWN
        values.append(b.union(value, _function_named(b, given)) if names_functions else value)
        keywords.append("*" if given.type == "variadic_unpacking" else b.text(keyword) if keyword else "")
    return tuple(values), tuple(keywords) if any(keywords) else ()


def _function_named(b: Lowering, node: Node) -> Ref:
    """The function that a string names, as `'trim'` and `'Text::clean'` do."""
    if not (name := _FUNCTION_NAME.fullmatch((constant_text(b, node) or "").lstrip("\\"))):
        return NOTHING
    if not name[1]:
        return b.add(terms.Possibly(b.named(Space.FUNCTION, f"\\{name[2]}")))
    owner = b.named(Space.CLASS, name[1] if name[1] in ("self", "static") else f"\\{name[1]}")
    return b.member(b.add(terms.Possibly(owner)), method_name(name[2]))


def method_pair(b: Lowering, owner: Ref, name: Node) -> Ref:
    """The method that `[$object, 'name']` may stand for. Such a pair may just as well be data."""
    text = constant_text(b, name)
    if not (text and text.isidentifier()) or isinstance(b.terms[owner], terms.Literal | terms.Tuple):
        return NOTHING
    return b.site(EdgeKind.REFERENCES, b.member(b.add(terms.Possibly(owner)), method_name(text)), name, text)


def _call(b: Lowering, callee: Ref, node: Node, at: Node, *, construct: bool = False, name: str = "") -> Ref:
    given = part(node, "arguments")
    if given and part(given, "variadic_placeholder"):
        return b.cite(EdgeKind.REFERENCES, callee, at)
    call = b.reserve()
    values, keywords = arguments(b, given, call, names_functions=bool(_TAKES_FUNCTION_NAME.fullmatch(name)))
    b.fill(call, terms.Call(callee, values, keywords, construct=construct))
    if at.type not in NAMES:
        member = b.terms[callee]
        spelled = plain(member.name) if isinstance(member, terms.Member) else ""
        return b.site(EdgeKind.CALLS, call, at, spelled or b.text(at) * (at.type == "variable_name"))
    b.cite(EdgeKind.CALLS, call, at)
    if name in _CALLS_METHOD and values:
        b.magic(values[0], at, _CALLS_METHOD[name])
    if name in _FORWARDING and values:
        rest = ("*",) * len(values[1:]) if name.endswith("_array") else keywords[1:]
        return b.site(EdgeKind.CALLS, b.add(terms.Call(values[0], values[1:], rest)), parts(given)[0], "")
    return call


@Lowering.handles("function_call_expression")
def function_call(b: Lowering, node: Node) -> Ref:
    at, given = child(node, "function") or node, parts(child(node, "arguments"))
    if at.type not in NAMES:
        return _call(b, b.lower(at), node, at)
    name = b.text(at).lstrip("\\").lower()
    if name in ("isset", "empty", "assert"):
        for operand in [parts(each)[-1] for each in given if parts(each)]:
            b.condition(operand) if name == "assert" else b.lower(operand)
        return b.number()
    return _call(b, b.named(Space.FUNCTION, b.text(at)), node, at, name=name)


@Lowering.handles("member_call_expression", "nullsafe_member_call_expression", "scoped_call_expression")
def method_call(b: Lowering, node: Node) -> Ref:
    at, scope, owner = child(node, "name") or node, child(node, "scope"), b.owner_class
    if scope is None:
        receiver = b.field(node, "object")
    elif b.text(scope).lower() == "parent" and owner and not owner.uses_traits:
        receiver = b.add(terms.Super(owner.ref))
    else:
        receiver = b.class_at(scope)
    if at.type != "name":
        return _call(b, _computed_method(b, receiver, b.lower(at)), node, at)
    call = _call(b, b.member(receiver, method_name(b.text(at))), node, at)
    given = parts(child(node, "arguments"))
    if b.text(at) in _ASSERTS_TYPE and len(given) > 1 and isinstance(term := b.terms[call], terms.Call):
        b.narrow_subject(parts(given[1])[-1], b.add(terms.Instance(term.arguments[0])))
    return call


def _computed_method(b: Lowering, receiver: Ref, name: Ref) -> Ref:
    """The methods that a name such as `'visit' . $kind` may select."""
    term = b.terms[name]
    if isinstance(term, terms.Union):
        return b.add(terms.Possibly(b.union(*[_computed_method(b, receiver, each) for each in term.items])))
    if isinstance(term, terms.Literal) and term.text:
        return b.member(receiver, method_name(term.text))
    ends = [b.terms[term.parts[n]] for n in (0, -1)] if isinstance(term, terms.Concat) and term.parts else []
    texts = [end.text or "" if isinstance(end, terms.Literal) else "" for end in ends]
    return b.member(receiver, method_name(terms.name_pattern(*texts or [""])))


@Lowering.handles("object_creation_expression")
def new(b: Lowering, node: Node) -> Ref:
    if not parts(node):
        return UNKNOWN
    at = parts(node)[0]
    if at.type == "anonymous_class":
        return b.lower(at)
    made = b.named(Space.CLASS, b.text(at)) if at.type in NAMES else b.class_of(b.lower(at))
    return _call(b, made, node, at, construct=True)
