"""Calls, and the library functions whose result no stub can describe."""

from collections.abc import Callable
from typing import NamedTuple

from tree_sitter import Node

from codegraph.plugin import NOTHING, UNKNOWN, EdgeKind, Ref, parts
from codegraph.plugin.facts import INITIALISES
from codegraph.plugin.terms import Call, ClassOf, Collection, Expected, Member, Module, Possibly, Super, Tuple
from codegraph_python.frontend.annotations import annotation
from codegraph_python.frontend.expressions import use_key
from codegraph_python.frontend.imports import extend_public
from codegraph_python.frontend.lambdas import lambda_
from codegraph_python.frontend.lowering import ATTRIBUTE, IDENTIFIER, LAMBDA, Lowering, field, handles, kind
from codegraph_python.frontend.operators import grow
from codegraph_python.frontend.reflection import computed_member
from codegraph_python.frontend.special_methods import ON_FIRST_ARGUMENT, RESTORING
from codegraph_python.frontend.strings import constant

_CALLS = EdgeKind.CALLS.value
_ARGUMENTS, _KEYWORD = kind("argument_list"), kind("keyword_argument")
_SUBSCRIPT = kind("subscript")
_CONTAINERS = ("list", "dict", "set", "frozenset", "deque", "defaultdict")
_GROWERS = frozenset({"append", "extend", "insert"})


class _Argument(NamedTuple):
    node: Node
    value: Ref


@handles("call")
def _call(b: Lowering, node: Node) -> Ref:
    function, arguments = field(node, "function"), field(node, "arguments")
    given = parts(arguments) if arguments.kind_id == _ARGUMENTS else [arguments]
    if function.kind_id == _SUBSCRIPT and _is_generic_class(b, function):
        generic, *written = parts(function)
        callee, at, name = callee_of(b, generic)
        types = tuple([annotation(b, type) or UNKNOWN for type in written])
        return b.site(_CALLS, _apply(b, callee, given, types), at, name)
    callee, at, name = callee_of(b, function)
    if name in _GROWERS and given:
        return _growing(b, function, given, b.site(_CALLS, _apply(b, callee, given), at, name))
    if name in ("get", "pop") and given and type(method := b.terms[callee]) is Member:
        use_key(b, method.base, given[0])
    if b.imported.get(name, name).rpartition(".")[2] not in _SPECIAL_NAMES:
        call = b.site(_CALLS, _apply(b, callee, given), at, name)
        return _initialising(b, call, given) if name.lstrip("_")[:1].isupper() or name == "cls" else call
    qualified = b.qualified(function).replace("typing_extensions.", "typing.")
    if qualified == "typing.cast" and len(given) == 2:
        wanted, value = annotation(b, given[0]), b.lower(given[1])
        b.site(_CALLS, b.add(Call(callee, (wanted, value))), at, name)
        return b.behind(wanted, value) if wanted else wanted
    call = b.site(_CALLS, _apply(b, callee, given), at, name)
    special, term = _SPECIAL.get(qualified), b.terms[call]
    if not isinstance(term, Call) or b.shadows(qualified):
        return call
    if given and qualified in ON_FIRST_ARGUMENT:
        b.implicit_call(term.arguments[0], at, *ON_FIRST_ARGUMENT[qualified])
    return (special and special(b, list(map(_Argument, given, term.arguments)))) or call


def _initialising(b: Lowering, call: Ref, given: list[Node]) -> Ref:
    """`Point(x=1)` writes the field `x` of a dataclass or a model."""
    for keyword in [field(node, "name") for node in given if node.kind_id == _KEYWORD]:
        b.site(INITIALISES, b.add(Member(call, b.text(keyword))), keyword)
    return call


def _growing(b: Lowering, method: Node, given: list[Node], call: Ref) -> Ref:
    """After `items.append(x)` and the like, `items` holds `x`."""
    (holder, _, name), term = b.text(method).rpartition("."), b.terms[call]
    if holder == "__all__":
        extend_public(b, given[-1])
    elif holder.isidentifier() and isinstance(term, Call):
        added = term.arguments[-1]
        grow(b, method, holder, added if name == "extend" else b.add(Collection("list", (added,))))
    return call


def _is_generic_class(b: Lowering, subscript: Node) -> bool:
    """Whether `a[b]` looks like `Box[Item]` rather than an entry of a table."""
    generic, first, *_ = parts(subscript)
    name = b.qualified(generic).rpartition(".")[2]
    is_class = (name[:1].isupper() and not name.isupper()) or name in _CONTAINERS
    return is_class and first.type not in ("string", "integer")


def callee_of(b: Lowering, node: Node) -> tuple[Ref, Node, str]:
    """What a call runs, with the node that names it and that name."""
    form = node.kind_id
    if form == IDENTIFIER:
        name = b.text(node)
        return b.name(name), node, name
    if form == ATTRIBUTE:
        base, at = b.lower(field(node, "object")), field(node, "attribute")
        name = b.text(at)
        return (b.add(ClassOf(base)) if name == "__class__" else b.member(base, name)), at, name
    value, suffix = b.lower(node), "()" if node.type == "call" else ""
    while node.type in ("subscript", "call", "attribute"):
        node = node.named_children[-1 if node.kind_id == ATTRIBUTE else 0]
    return value, node, b.text(node) + suffix if node.kind_id == IDENTIFIER else ""


def _apply(b: Lowering, callee: Ref, given: list[Node], types: tuple[Ref, ...] = ()) -> Ref:
    if not given:
        return b.add(Call(callee, (), (), types))
    values: list[Ref] = []
    keywords: list[str] = []
    reserved = NOTHING
    for node in given:
        form, keyword = node.kind_id, ""
        if form == _KEYWORD:
            keyword, node = b.text(field(node, "name")), field(node, "value")
            form = node.kind_id
        elif b.is_spread(node):
            keyword, node = "*", node.named_children[-1]
        if form == LAMBDA:
            reserved = reserved or b.reserve()
            values.append(lambda_(b, node, b.add(Expected(reserved, str(len(values))))))
        else:
            values.append(b.lower(node))
        keywords.append(keyword)
    call = Call(callee, tuple(values), tuple(keywords) if any(keywords) else (), types)
    return b.fill(reserved, call) if reserved else b.add(call)


def _super(b: Lowering, arguments: list[_Argument]) -> Ref:
    owner = b.body.owner
    if arguments and (owner is None or b.text(arguments[0].node) != owner.definition.name):
        return b.add(Super(arguments[0].value))
    return b.add(Super(owner.term)) if owner else NOTHING


def _type(b: Lowering, arguments: list[_Argument]) -> Ref:
    if len(arguments) == 1:
        return b.add(ClassOf(arguments[0].value))
    # A class that is made at run time has at least what its bases have.
    return b.add(Possibly(b.part(arguments[1].value, "iterate"))) if len(arguments) == 3 else UNKNOWN


def _getattr(b: Lowering, arguments: list[_Argument]) -> Ref:
    if len(arguments) < 2:
        return NOTHING
    owner, name, *defaults = arguments
    found = computed_member(b, owner.value, name.value, name.node)
    return b.add(Possibly(b.union(found, *[default.value for default in defaults])))


def _hasattr(b: Lowering, arguments: list[_Argument]) -> Ref:
    if len(arguments) == 2 and constant(b, arguments[1].node):
        _getattr(b, arguments)
    return NOTHING


def _setattr(b: Lowering, arguments: list[_Argument]) -> Ref:
    if len(arguments) == 3 and constant(b, arguments[1].node):
        owner, name, value = arguments
        b.store(computed_member(b, owner.value, name.value, name.node, EdgeKind.WRITES.value), value.value)
    return NOTHING


def _partial(b: Lowering, arguments: list[_Argument]) -> Ref:
    return b.add(Possibly(arguments[0].value)) if arguments else NOTHING


def _row(b: Lowering, arguments: list[_Argument]) -> Ref:
    """`pytest.param(a, b, id="x")` is the row `(a, b)`."""
    return b.add(Tuple(tuple([each.value for each in arguments if each.node.kind_id != _KEYWORD])))


def _pickle(b: Lowering, arguments: list[_Argument]) -> Ref:
    """What is pickled is there to be loaded, which makes and fills a new object."""
    for methods in RESTORING if arguments else ():
        b.implicit_call(arguments[0].value, arguments[0].node, *methods)
    return NOTHING


def _import_module(b: Lowering, arguments: list[_Argument]) -> Ref:
    specifier = constant(b, arguments[0].node) if arguments else None
    if not specifier:
        return NOTHING
    if specifier.startswith(".") and b.text(arguments[-1].node).rpartition("=")[2] != "__package__":
        return NOTHING
    return b.site(EdgeKind.IMPORTS.value, b.add(Module(specifier)), arguments[0].node, specifier)


_SPECIAL: dict[str, Callable[[Lowering, list[_Argument]], Ref]] = {
    "super": _super,
    "type": _type,
    "getattr": _getattr,
    "hasattr": _hasattr,
    "setattr": _setattr,
    "functools.partial": _partial,
    "functools.partialmethod": _partial,
    "importlib.import_module": _import_module,
    "pytest.param": _row,
    **dict.fromkeys(("pickle.dump", "pickle.dumps", "copy.copy", "copy.deepcopy"), _pickle),
}
_SPECIAL_NAMES = frozenset({"cast", *(name.rpartition(".")[2] for name in (*_SPECIAL, *ON_FIRST_ARGUMENT))})
