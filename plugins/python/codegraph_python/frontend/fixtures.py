"""Tests, and the pytest fixtures that their parameters ask for.

A fixture is bound, under its name in a namespace of its own, to a function that gives its value.
Which one runs is pytest's choice at run time, so every edge to a fixture is only possible.
"""

import re
from collections.abc import Sequence

from tree_sitter import Node

from codegraph.plugin import Definition, EdgeKind, Ref, SymbolKind, Trait, spaced
from codegraph.plugin.terms import (
    Call,
    Function,
    Member,
    Module,
    Name,
    Operation,
    Parameter,
    Passing,
    Possibly,
    Self,
)
from codegraph_python.frontend.lowering import Class, Decorator, Lowering, field
from codegraph_python.frontend.parameters import Local
from codegraph_python.frontend.strings import constant, constants
from codegraph_python.runners import SET_UP_NAMES

_SPACE = "fixture"
_MAKERS = ("fixture", "yield_fixture")


def mark_test(b: Lowering, definition: Definition, owner: Class | None, decorators: list[Decorator]) -> None:
    """Give a function the traits that say how a test runner calls it."""
    if maker := _maker(b, decorators):
        definition.is_test = True
        autouse = _keyword(b, maker, "autouse")
        if autouse and autouse.type != "false":
            definition.traits += (Trait.FIXTURE,)
    elif owner or b.scope is b.module_scope:
        is_case = owner is not None and owner.is_test_case
        name = definition.name
        if name.startswith("test") and (is_case or (owner and b.module.is_test) or b.holds_tests):
            definition.is_test = True
            definition.traits += (Trait.TEST,)
        elif name in SET_UP_NAMES and (is_case or b.module.is_test):
            definition.traits += (Trait.FIXTURE,)
        elif name.startswith("pytest_") and not owner:
            definition.traits += (Trait.IMPLICIT,)


def declare_fixture(
    b: Lowering, definition: Definition, function: Function, decorators: list[Decorator]
) -> None:
    """Offer a function to tests if it is a fixture."""
    maker = _maker(b, decorators)
    if maker is None:
        return
    value, is_async = function.result, Trait.ASYNC in definition.traits
    if Trait.GENERATOR in definition.traits:
        value = b.part(value, "async iterate" if is_async else "iterate")
    elif is_async:
        value = b.part(value, "await")
    renamed = _keyword(b, maker, "name")
    name = (renamed and constant(b, renamed)) or definition.name
    b.scope.bind(spaced(name, _SPACE), b.add(Function(definition.id, (), value, returned=function.returned)))


def pass_parameters(
    b: Lowering, function: Function, decorators: list[Decorator], calls: Sequence[Ref]
) -> None:
    """Let the values that `parametrize` lists flow into a test's parameters."""
    for mark, call in zip(decorators, [b.terms[ref] for ref in calls], strict=False):
        if mark.name != "parametrize" or type(call) is not Call or len(call.arguments) < 2:
            continue
        names, row = _given_names(b, mark), b.part(call.arguments[1], "iterate")
        for ref in function.parameters:
            if type(parameter := b.terms[ref]) is Parameter and parameter.name in names:
                item = b.part(row, Operation.ITEM, str(names.index(parameter.name)))
                b.store(ref, b.union(row, item) if len(names) == 1 else item)


def import_fixture(b: Lowering, module: Ref, name: str, alias: str) -> None:
    """Test code that imports a fixture offers it too."""
    if b.module.is_test and b.scope is b.module_scope and name.islower():
        b.imported_fixtures[alias] = (module, name)
        if _is_conftest(b):
            b.scope.bind(spaced(alias, _SPACE), b.add(Member(module, spaced(name, _SPACE))))


def load_plugins(b: Lowering, value: Node) -> None:
    """Read `pytest_plugins = value`: those modules' fixtures are offered too."""
    for specifier in constants(b, value) or filter(None, [constant(b, value)]):
        plugin = b.site(EdgeKind.IMPORTS.value, b.add(Module(specifier)), value, specifier)
        b.module_scope.fallbacks.append(plugin)


def request_fixtures(
    b: Lowering, definition: Definition, owner: Class | None, decorators: list[Decorator], locals: list[Local]
) -> None:
    """Record the fixtures that a test or fixture asks for, and let its parameters hold their values."""
    if not definition.is_test or (Trait.TEST not in definition.traits and not _maker(b, decorators)):
        return
    marks = [*decorators, *owner.decorators] if owner else decorators
    for mark in marks:
        for argument in mark.arguments if mark.name == "usefixtures" else ():
            if name := constant(b, argument):
                _request(b, name, argument, definition, owner)
    if not locals or (owner and owner.is_test_case and Trait.TEST in definition.traits):
        return
    given = {name for mark in marks for name in _given_names(b, mark)}
    for local in locals[sum(map(_passes_mock, marks)) :]:
        name, passing = local.parameter.name, local.parameter.passing
        if name in given or local.parameter.optional or passing in (Passing.REST, Passing.KEYWORD_REST):
            continue
        value = _request(b, name, local.at, definition, owner)
        if not local.parameter.type:
            local.value = b.add(Possibly(value))


def _request(b: Lowering, name: str, at: Node, asker: Definition, owner: Class | None) -> Ref:
    key = spaced(name, _SPACE)
    # A fixture that asks for its own name extends the one further out.
    overrides = asker.name == name
    options = [b.add(Member(b.add(Self(owner.term)), key))] if owner and not overrides else []
    if asker.kind is SymbolKind.METHOD or not overrides:
        options.append(b.add(Name(b.module_scope.ref, key)))
    nearest = 2 if _is_conftest(b) else 1
    for dots in range(nearest, b.path.count("/") + 2):
        options.append(b.add(Member(b.add(Module("." * dots + "conftest")), key)))
    module, original = b.imported_fixtures.get(name) or (b.add(Module("pytest")), name)
    options.append(b.add(Member(module, spaced(original, _SPACE))))
    return b.site(EdgeKind.CALLS.value, b.add(Call(b.add(Possibly(b.first(*options))))), at, name)


def _given_names(b: Lowering, mark: Decorator) -> list[str]:
    """The parameters that a decorator fills, so that no fixture does."""
    if mark.name == "given":
        return [b.text(field(node, "name")) for node in mark.arguments if node.type == "keyword_argument"]
    if mark.name != "parametrize" or not mark.arguments or _keyword(b, mark, "indirect"):
        return []
    return re.findall(r"\w+", b.text(_keyword(b, mark, "argnames") or mark.arguments[0]))


def _passes_mock(mark: Decorator) -> bool:
    targets = 1 if mark.name == "patch" else 2 if mark.qualified.endswith("patch.object") else None
    names = [node.child_by_field_name("name") for node in mark.arguments]
    return names.count(None) == targets and all(name is None or name.text != b"new" for name in names)


def _maker(b: Lowering, decorators: list[Decorator]) -> Decorator | None:
    for decorator in decorators:
        if decorator.name in _MAKERS and (b.module.is_test or "pytest" in decorator.qualified):
            return decorator
    return None


def _keyword(b: Lowering, decorator: Decorator, name: str) -> Node | None:
    for node in decorator.arguments:
        if node.type == "keyword_argument" and b.text(field(node, "name")) == name:
            return field(node, "value")
    return None


def _is_conftest(b: Lowering) -> bool:
    return b.module.name == "conftest.py"
