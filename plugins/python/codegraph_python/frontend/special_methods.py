"""The special methods that syntax and built-in functions call."""

from tree_sitter import Node

from codegraph.plugin import NOTED, Ref
from codegraph.plugin.terms import Call, Member
from codegraph_python.frontend.lowering import Lowering

ITERATION = ("__iter__", "__getitem__")
TEXT = ("__str__", "__repr__")

# Of each tuple, the first method that the operand has is called.
_COMPARISONS = {
    "==": (("__eq__",), ("__eq__",)),
    "!=": (("__ne__", "__eq__"), ("__ne__", "__eq__")),
    "<": (("__lt__",), ("__gt__",)),
    ">": (("__gt__",), ("__lt__",)),
    "<=": (("__le__",), ("__ge__",)),
    ">=": (("__ge__",), ("__le__",)),
    "in": ((), ("__contains__", *ITERATION)),
    "not in": ((), ("__contains__", *ITERATION)),
}
_CONSUMERS = "all any enumerate frozenset iter list max min set sorted sum tuple zip"
_CONVERTERS = "abs bytes complex dir divmod float hash int len next pow repr reversed round"
_PICKLING = ("__reduce_ex__", "__reduce__", "__getstate__")
RESTORING = (("__getnewargs_ex__", "__getnewargs__"), ("__setstate__",))
ON_FIRST_ARGUMENT: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(_CONSUMERS.split(), ITERATION),
    **{name: (f"__{name}__",) for name in (*_CONVERTERS.split(), "aiter", "anext")},
    **dict.fromkeys(("str", "print"), TEXT),
    "format": ("__format__", *TEXT),
    "bool": ("__bool__", "__len__"),
    "dict": ("keys", *ITERATION),
    "os.fspath": ("__fspath__",),
    "copy.copy": ("__copy__", *_PICKLING),
    "copy.deepcopy": ("__deepcopy__", *_PICKLING),
    "pickle.dump": _PICKLING,
    "pickle.dumps": _PICKLING,
}
"""What each function of the standard library calls on its first argument."""


def compare(b: Lowering, operator: Node, left: Ref, right: Ref) -> None:
    """Record what a comparison calls. If the left operand declines, the right one is asked."""
    for operand, methods in zip((left, right), _COMPARISONS.get(operator.type, ()), strict=False):
        b.implicit_call(operand, operator, *methods)


def iterate(b: Lowering, iterable: Ref, at: Node, *, is_async: bool = False) -> Ref:
    """Record what a loop over `iterable` calls, and give its item."""
    start, step = (("__aiter__",), "__anext__") if is_async else (ITERATION, "__next__")
    b.implicit_call(iterable, at, *start, then=step)
    return b.part(iterable, "async iterate" if is_async else "iterate")


def enter(b: Lowering, manager: Ref, at: Node, *, is_async: bool) -> Ref:
    """Record what `with manager` calls, and give what it binds."""
    for method in ("__aenter__", "__aexit__") if is_async else ("__enter__", "__exit__"):
        b.implicit_call(manager, at, method)
    return b.behind(b.part(manager, "async enter" if is_async else "enter"), manager)


def note_lookup(b: Lowering, mapping: Ref, key: Ref, at: Node, method: str = "get") -> None:
    """Let rules see `os.environ[key]` and `key in os.environ` as calls. In a `try`, the key may be absent."""
    term = b.terms[mapping]
    if (type(term) is Member and term.name == "environ") or b.qualified(at) == "os.environ":
        outer = at.parent
        while outer and outer.type not in ("try_statement", "function_definition"):
            outer = outer.parent
        method = "get" if outer and outer.type == "try_statement" else method
        b.site(NOTED, b.add(Call(b.add(Member(mapping, method)), (key,))), at, method)
