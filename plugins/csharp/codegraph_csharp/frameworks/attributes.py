"""What the rules share: reading classes, their methods and their attributes."""

from collections.abc import Iterable

from codegraph.plugin import Expression, Use, plain
from codegraph_csharp.names import PRELUDE, PUBLIC, method_name


def attributes(namespace: str, *names: str) -> tuple[str, ...]:
    """The qualified names of some attributes, given without their suffix."""
    return tuple([f"{namespace}.{name}Attribute" for name in names])


def find(subjects: Iterable[Expression], *names: str) -> list[Use]:
    """The attributes of these declarations that are, or inherit from, one of the named ones."""
    return [each for subject in subjects for each in subject.decorators if each.callee.is_a(*names)]


def hierarchy(type: Expression) -> list[Expression]:
    """A class, the main part of it if it is partial, and its base classes in the repository."""
    found = {each.id: each for each in (type, *type.classes)}
    pending = list(found.values())[-1:]
    for each in pending:
        bases = {base.id: base for base in each.bases if not base.is_interface and base.id not in found}
        found |= bases
        pending += bases.values()
    return list(found.values())


def public_methods(type: Expression) -> list[Expression]:
    """The public instance methods that a class declares, or inherits from the repository's own."""
    members = [
        each for name in type.fields if name == method_name(plain(name)) for each in type.field(name).items
    ]
    return [each for each in members if is_public(each)]


def is_public(method: Expression) -> bool:
    """Whether it is a public instance method."""
    return bool(find([method], f"{PRELUDE}.{PUBLIC}"))


def methods_named(type: Expression, *names: str) -> list[Expression]:
    """The methods with these names that a class has in the repository."""
    return [each for name in names for each in type.field(method_name(name)).items if each.is_function]
