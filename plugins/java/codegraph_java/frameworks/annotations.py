"""What the rules share: finding annotations as Spring does, and reading classes, lists and orders."""

import re
from collections.abc import Collection, Iterable

from codegraph.plugin import Expression, Use, plain
from codegraph.plugin.findings import Datum, Template, merged
from codegraph_java.names import method_name, type_name

_LAST = 2**31 - 1
_NUMBER = re.compile(r"(-2147483648)(\d+)|-?\d+")
_RUNNING = ("doFilterInternal", "doFilter", "preHandle", "filter", "handle")

ORDER = "org.springframework.core.annotation.Order"

FILTER_RANK = -(2**32)
"""With its order added, a filter's rank still lies before that of every interceptor."""


def find(subjects: Iterable[Expression], names: Collection[str]) -> Use | None:
    """The first annotation with one of these names. The repository's own annotations are looked into."""
    for subject in subjects:
        pending, seen = subject.decorators, set()
        for annotation in pending:
            if annotation.name in names:
                return annotation
            if annotation.callee.is_class and (own := annotation.callee.datum().actor) not in seen:
                seen.add(own)
                pending += annotation.callee.decorators
    return None


def hierarchy(type: Expression) -> list[Expression]:
    """A class and its supertypes in the repository, depth first, and the interfaces before a superclass."""
    found: dict[str, Expression] = {}
    pending = [type]
    while pending:
        each = pending.pop()
        if (name := each.datum().actor) not in found:
            found[name] = each
            pending += sorted(each.bases, key=lambda base: not base.is_interface)[::-1]
    return list(found.values())


def declared_types(use: Use) -> list[Expression]:
    """The top-level types of the file that a convention's rule is shown."""
    return [use.subject.field(name) for name in use.subject.fields if name == type_name(plain(name))]


def methods(type: Expression) -> list[Expression]:
    """The methods that a class declares or inherits from the repository's own types."""
    return [each for name in type.fields for each in type.field(name).items if each.is_function]


def declarations(method: Expression, types: list[Expression]) -> list[Expression]:
    """A method, then those in `types` that it overrides, where its annotations may stand."""
    namesakes = [each for type in types for each in type.field(method_name(method.name)).items]
    return [method, *[each for each in namesakes if len(each.parameters) == len(method.parameters)]]


def class_named(use: Use, name: str) -> Expression:
    """The class with a full name, such as `shop.Cart$Line`. By convention, packages are in lower case."""
    names = re.split(r"[.$]", name)
    first = next((index for index, each in enumerate(names) if each[:1].isupper()), len(names) - 1)
    found = use.module(".".join(names[:first]))
    for each in names[first:]:
        found = found.field(type_name(each))
    return found


def package_of(type: Expression) -> str:
    """The package of a top-level class, or the class around a nested one."""
    return type.qualified_name.rpartition(".")[0]


def running(given: Expression, label: str = "filter") -> Datum:
    """What runs for a filter or a handler: its method, if it is an object of one of our classes."""
    own = [] if given.is_function else [given.field(method_name(name)) for name in _RUNNING]
    return next(filter(None, own), given).datum(label)


def listed(given: Expression) -> list[Expression]:
    """The items of an array, or of a list that is made in place."""
    call = given.made_by
    return call.arguments if call and call.callee.name in ("of", "asList", "singletonList") else given.items


def order_of(subject: Expression, default: int = _LAST) -> int:
    """The value of a class's or method's `@Order`."""
    order = find([subject], [ORDER])
    return order_in(order.argument(None, "value")) if order else default


def order_in(given: Expression) -> int:
    """A number. The text of `HIGHEST_PRECEDENCE + 1` is that of both in a row. Anything else comes last."""
    number = _NUMBER.fullmatch(given.text or "")
    if number is None:
        return _LAST
    return int(number[1]) + int(number[2]) if number[1] else int(number[0])


def joined(prefix: Template, path: Template) -> Template:
    """Two parts of a path, with one slash between them."""
    parts = merged((*prefix, "/", *path)) if prefix and path else prefix or path
    return tuple([re.sub("//+", "/", part) if isinstance(part, str) else part for part in parts])
