"""Python's ways of handing a function, a list or a name to a framework, read the same way for all."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import TypeAlias

from codegraph.plugin import Expression, Rule, Use
from codegraph.plugin.findings import Claim, Datum, Template

Registration: TypeAlias = Callable[[Use, Expression], Iterable[Claim]]
"""A rule for a decorator, which is also given the function under it."""

METHODS = ("get", "post", "put", "patch", "delete", "head", "options", "trace")
ANY: tuple[Template, ...] = (("ANY",),)
GET: tuple[Template, ...] = (("GET",),)

_JOINING = ("__add__", "__or__", "__and__")
_PLAIN_DECORATORS = ("staticmethod", "classmethod", "wraps", "override")


def decorators(registrations: Mapping[str, Registration]) -> dict[str, Rule]:
    """Rules for `@name(...)` above a function, and for `name(...)(function)`."""
    return {
        **{name: partial(_written, rule) for name, rule in registrations.items()},
        **{f"{name}()": partial(_applied, rule) for name, rule in registrations.items()},
    }


def _written(rule: Registration, use: Use) -> Iterable[Claim]:
    return rule(use, use.subject) if use.subject else ()


def _applied(rule: Registration, use: Use) -> Iterable[Claim]:
    maker = use.callee.made_by
    return rule(maker, use.argument(0)) if maker and not maker.subject else ()


def wrappers(function: Expression, below: Use | None = None) -> list[Use]:
    """The decorators that run before a function. Those above the one that registers it do not."""
    found = function.decorators
    places = [decorator.result.datum().objects for decorator in found] if below else []
    own = below.result.datum().objects if below else None
    start = places.index(own) + 1 if own in places else 0
    return [decorator for decorator in found[start:] if decorator.callee.name not in _PLAIN_DECORATORS]


def unwrapped(view: Expression) -> tuple[Expression, list[Use]]:
    """What is inside `login_required(cache(60)(view))`, and the calls around it from the outside in."""
    around: list[Use] = []
    while (call := view.made_by) and _is_view(call.argument(0)):
        around.append(call)
        view = call.argument(0)
    return view, around


def _is_view(expression: Expression) -> bool:
    while (call := expression.made_by) and call.callee.name != "as_view":
        expression = call.argument(0)
    return call is not None or expression.is_function


def callees(calls: Iterable[Use]) -> tuple[Datum, ...]:
    """What these calls run, as middleware."""
    return tuple([call.callee.datum() for call in calls])


def listed(expression: Expression) -> list[Expression]:
    """The items of a list, which may be a sum of lists. `A | B` and `A & B` count as two items."""
    found: list[Expression] = []
    pending, sums = expression.items[::-1], set()
    while pending:
        item = pending.pop()
        call = item.made_by
        if call is None or call.callee.name not in _JOINING:
            found.append(item)
        elif (identity := item.datum().objects) not in sums:
            sums.add(identity)
            pending += [*call.receiver.items, *call.argument(0).items][::-1]
    return found


def own_field(class_: Expression, name: str) -> Expression:
    """A member of a class, unless it is inherited."""
    member = class_.field(name)
    return member if member.id.startswith(f"{class_.id}.") else class_.field("")


def choices(path: Expression) -> list[Template]:
    """A prefix that one branch sets and another leaves out gives a path and its twin."""
    found = path.templates if None in path.template else []
    return found if len(found) > 1 else [path.template]


def methods_in(expression: Expression) -> tuple[Template, ...]:
    """The HTTP methods of a list such as `["GET", "POST"]`."""
    return tuple([item.template for item in listed(expression)])


def imported(use: Use, dotted: str) -> Expression:
    """The definition that `"package.module.name"` or `"package.module:name"` means."""
    module, _, name = dotted.replace(":", ".").rpartition(".")
    return use.module(module).field(name) if module else use.argument(None)


def constant_of(text: Template) -> str:
    """The constant parts of a text."""
    return "".join([part for part in text if isinstance(part, str)])


def is_true(expression: Expression) -> bool:
    """Whether an argument is given, and not as a constant that is false."""
    return bool(expression) and expression.text not in ("False", "0", "")
