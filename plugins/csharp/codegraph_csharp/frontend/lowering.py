"""The state that the frontend carries through one file."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

import attrs
from tree_sitter import Node

from codegraph.plugin import NOTHING, UNKNOWN, OpenScope, Ref, Walker, child, part
from codegraph.plugin.terms import Call, Instance, Member, Module, Project, Variable
from codegraph_csharp.names import OPERATORS, method_name, type_name


@attrs.define
class Owner:
    """A type whose body is being lowered, or a namespace, which has no `ref`.

    `key` is its full name. `repeats` counts the declarations of each name in the body, ahead of lowering.
    """

    key: str
    members: OpenScope
    ref: Ref = NOTHING
    exported: bool = True
    is_interface: bool = False
    extends: bool = False
    has_tests: bool = False
    repeats: Counter[str] = attrs.Factory(Counter)


@attrs.define
class Results:
    """What a function is `expected` to return, and the `values` that it does."""

    expected: Ref = NOTHING
    values: list[Ref] = attrs.Factory(list)


class Lowering(Walker):
    """A walker that knows the enclosing type, and where `return` leads.

    `subject` is the value before the nearest `?.`. `receiver` is the parameter of an `extension` block, and
    `outer_generics` its type parameters. `hoisted` has the term that is kept for each local function.
    """

    comment_marks = (b"//", b"/*")

    def __init__(self, path: str, source: bytes, *, module: str, is_test: bool) -> None:
        super().__init__(path, source, module=module, is_test=is_test)
        self.exports = self.members()
        self.type = Owner("", self.module_scope)
        self.namespace = ""
        self.returns = Results()
        self.subject = self.receiver = NOTHING
        self.outer_generics: tuple[Ref, ...] = ()
        self.declared_types: set[str] = set()
        self.hoisted: dict[int, Ref] = {}

    @contextmanager
    def within(self, owner: Owner, body: list[Node]) -> Iterator[None]:
        """Lower the declarations of a type or namespace."""
        owner.repeats.update(self.spelling(at) for node in body if (at := name_of(node)))
        outer, self.type = self.type, owner
        yield
        self.type = outer

    def spelling(self, node: Node) -> str:
        """A name without the `@` that lets it be a keyword."""
        return self.text(node).removeprefix("@")

    def is_local(self, name: str) -> bool:
        """Whether a name is a local variable, function or parameter here."""
        return self.scope_of(name) not in (None, self.module_scope)

    def local(self, at: Node | None, value: Ref) -> None:
        """Declare the variable that is named at a node. `_` discards."""
        if at is not None and (name := self.spelling(at)) != "_":
            self.declare(name, value or UNKNOWN)

    def update(self, name: str, value: Ref) -> None:
        """Let frameworks find `value` behind the later uses of a local, which keeps its type."""
        if (scope := self.scope_of(name)) and (assigned := scope.bindings[name].terms):
            declared = self.terms[assigned[0]]
            self.assign(
                name, self.behind(declared.type if type(declared) is Variable else assigned[0], value)
            )

    def project(self, base: Ref, operation: str, key: str = "") -> Ref:
        """A part of `base`, if there is a base."""
        return base and self.add(Project(base, operation, key))

    def library(self, namespace: str, name: str, *arguments: Ref) -> Ref:
        """A value of a type of the standard library."""
        named = self.add(Member(self.add(Module(namespace)), type_name(name, len(arguments))))
        return self.add(Instance(named, arguments))

    def builtin_operator(self, name: str, *operands: Ref) -> Ref:
        """The result of an operator, which the prelude declares as overloaded methods."""
        return self.add(Call(self.add(Member(self.builtin(OPERATORS), method_name(name))), operands))


def name_of(declaration: Node) -> Node | None:
    """The node at which a declaration is named, unless a syntax error has lost it."""
    at = child(declaration, "name", "operator") or part(declaration, "this") or part(declaration, "operator")
    return None if at is None or at.is_missing else at


def operands(node: Node | None) -> list[Node]:
    """The parts of a node that holds expressions. To the grammar, `this` is a keyword and no part."""
    children = node.children if node else ()
    return [each for each in children if (each.is_named and not each.is_extra) or each.type == "this"]


def last(node: Node | None) -> Node | None:
    """The last of those."""
    return next(reversed(operands(node)), None)


handles = Lowering.handles
