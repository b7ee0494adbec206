"""Decorators. Each application is a call, and the decorated name still means the definition under it."""

from tree_sitter import Node

from codegraph.plugin import EdgeKind, Ref, Trait, parts
from codegraph.plugin.terms import Call, Possibly
from codegraph_python.frontend.calls import callee_of
from codegraph_python.frontend.lowering import CALL, Decorator, Lowering, field

ACCESSORS = ("getter", "setter", "deleter")
DELETER = "deleter"
"""The namespace of a class in which the deleters of its properties are bound."""
_INERT = frozenset(
    {
        *ACCESSORS,
        *("classmethod", "staticmethod", "property", "cached_property", "abstractmethod", "abstractproperty"),
        *("cache", "lru_cache", "wraps", "total_ordering", "contextmanager", "asynccontextmanager"),
        *("overload", "override", "final", "runtime_checkable", "no_type_check", "deprecated"),
        *("dataclass", "define", "frozen", "unique"),
    }
)


def inertness(decorators: list[Decorator]) -> tuple[str, ...]:
    """The `inert` trait, if there are decorators and none hands the definition to anything that calls it."""
    return (Trait.INERT,) if decorators and all(decorator.name in _INERT for decorator in decorators) else ()


def read_decorators(b: Lowering, node: Node) -> list[Decorator]:
    """The decorators of a `decorated_definition`, outermost first."""
    found = []
    for child in node.named_children:
        if child.type == "decorator":
            expression = parts(child)[0]
            is_call = expression.kind_id == CALL
            qualified = b.qualified(field(expression, "function") if is_call else expression)
            arguments = parts(field(expression, "arguments")) if is_call else []
            found.append(Decorator(expression, qualified, qualified.rpartition(".")[2], arguments))
    return found


def apply_decorators(
    b: Lowering, decorators: list[Decorator], definition: Ref
) -> tuple[tuple[Ref, ...], Ref]:
    """Record each application to `definition`.

    Gives the call that each decorator spells or else is, and the union of what the applications give.
    """
    calls, results = [], []
    for decorator in reversed(decorators):
        if decorator.name in ACCESSORS and decorator.qualified != decorator.name:
            continue
        callee, at, name = callee_of(b, decorator.node)
        is_call = decorator.node.kind_id == CALL
        # In `@make(x)` the source names `make` alone. What that returns runs only at run time.
        application = b.add(Call(b.add(Possibly(callee)) if is_call else callee, (definition,)))
        b.site(EdgeKind.CALLS.value, application, at, name)
        calls.append(callee if is_call else application)
        if decorator.name not in _INERT:
            results.append(application)
    return tuple(calls[::-1]), b.union(*results)
