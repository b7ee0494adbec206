"""The driver of every frontend: one handler for each syntax form, and the paths that a condition splits.

A frontend says which nodes are the parts of an `if`, an `and` or a type test. The walker works out
which assignments and narrowings reach each branch, and what follows it.
"""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

from codegraph.plugin.builder import Builder
from codegraph.plugin.scopes import Flow
from codegraph.plugin.syntax import child, parts
from codegraph.plugin.terms import NOTHING, UNKNOWN, Narrow, Ref

if TYPE_CHECKING:
    from tree_sitter import Node

_T = TypeVar("_T")
_Handler = TypeVar("_Handler", bound=Callable[..., Ref | None])
_Test = TypeVar("_Test", bound=Callable[..., tuple[Ref, Flow]])


class Walker(Builder):
    """A builder that walks a syntax tree. A subclass registers its handlers with `handles`.

    `handlers` is the table by node type, which a small frontend may set instead.
    `name_forms` and `member_forms` describe what a type test can narrow: the forms of a plain name,
    and those of `a.b` with the fields that hold `a` and `b`.
    """

    handlers: Mapping[str, Callable[[Any, Node], Ref | None]] = {}
    name_forms: ClassVar[tuple[str, ...]] = ("identifier",)
    member_forms: ClassVar[Mapping[str, tuple[str, str]]] = {}
    _handlers_with_expected: ClassVar[Mapping[str, Callable[[Any, Node, Ref], Ref | None]]] = {}
    _type_handlers: ClassVar[Mapping[str, Callable[[Any, Node], Ref | None]]] = {}
    _condition_handlers: ClassVar[Mapping[str, Callable[[Any, Node, Ref], tuple[Ref, Flow]]]] = {}

    @classmethod
    def handles(cls, *forms: str) -> Callable[[_Handler], _Handler]:
        """A decorator for the handler of these node types: `handler(b, node)` gives a term or None.

        A handler with a third parameter, `expected`, gets the type that the context wants of the node.
        """

        def register(handler: _Handler) -> _Handler:
            takes_expected = "expected" in inspect.signature(handler).parameters
            return cls._register("_handlers_with_expected" if takes_expected else "handlers", forms, handler)

        return register

    @classmethod
    def handles_type(cls, *forms: str) -> Callable[[_Handler], _Handler]:
        """The same for `lower_type`, in a grammar where one node type can be an expression or a type."""
        return lambda handler: cls._register("_type_handlers", forms, handler)

    @classmethod
    def handles_condition(cls, *forms: str) -> Callable[[_Test], _Test]:
        """The same for `condition`: `handler(b, node, expected)` gives what that method does."""
        return lambda handler: cls._register("_condition_handlers", forms, handler)

    @classmethod
    def _register(cls, table: str, forms: Iterable[str], handler: _T) -> _T:
        # The table is replaced, since the one that is there may belong to a base class.
        setattr(cls, table, {**getattr(cls, table), **dict.fromkeys(forms, handler)})
        return handler

    def lower(self, node: Node | None, expected: Ref = NOTHING) -> Ref:
        """Lower any node. One with no handler has an unknown value, but its parts are lowered."""
        if node is None:
            return NOTHING
        form = node.type
        if handler := self.handlers.get(form):
            return handler(self, node) or NOTHING
        if with_expected := self._handlers_with_expected.get(form):
            return with_expected(self, node, expected) or NOTHING
        for each in node.named_children:
            self.lower(each)
        return UNKNOWN

    def lower_type(self, node: Node | None) -> Ref:
        """Lower a type to the values that it describes, with the handlers of `handles_type`."""
        if node is None:
            return NOTHING
        if handler := self._type_handlers.get(node.type):
            return handler(self, node) or NOTHING
        for each in node.named_children:
            self.lower_type(each)
        return UNKNOWN

    def field(self, node: Node, name: str, expected: Ref = NOTHING) -> Ref:
        """Lower the child in a node's field, if there is one."""
        return self.lower(node.child_by_field_name(name), expected)

    def lower_parts(self, node: Node | None) -> tuple[Ref, ...]:
        """The term of each part of a node, such as a list of arguments."""
        return tuple([self.lower(each) for each in parts(node)])

    def lower_children(self, node: Node) -> None:
        """Lower each part of a node in turn."""
        for each in node.named_children:
            self.lower(each)

    def condition(self, node: Node | None, expected: Ref = NOTHING) -> tuple[Ref, Flow]:
        """Lower a condition and go on where it holds. Gives its value, and the path on which it fails."""
        if node is not None and (handler := self._condition_handlers.get(node.type)):
            return handler(self, node, expected)
        return self.lower(node, expected), self.fork()

    def negation(self, operand: Node | None) -> Flow:
        """Go on where `operand` fails, and give the path on which it holds."""
        return self.switch(self.condition(operand)[1])

    def conjunction(self, left: Node | None, right: Node | None, expected: Ref = NOTHING) -> tuple[Ref, Flow]:
        """The `condition` of `left and right`: the right side runs only where the left holds."""
        self.decision()
        _, left_fails = self.condition(left)
        value, right_fails = self.condition(right, expected)
        holds = self.switch(left_fails)
        self.join(right_fails)
        return value, self.switch(holds)

    def disjunction(self, left: Node | None, right: Node | None, expected: Ref = NOTHING) -> tuple[Ref, Flow]:
        """The `condition` of `left or right`: the right side runs only where the left fails."""
        self.decision()
        first, left_fails = self.condition(left, expected)
        left_holds = self.switch(left_fails)
        second, both_fail = self.condition(right, expected)
        self.join(left_holds)
        return self.union(first, second), both_fail

    def either_way(self, node: Node, expected: Ref = NOTHING) -> Ref:
        """The value of a condition that stands as an expression, after which both outcomes go on."""
        value, fails = self.condition(node, expected)
        self.join(fails)
        return value

    def branches(
        self,
        guarded: Iterable[tuple[Node | None, Node | None]],
        otherwise: Node | None = None,
        expected: Ref = NOTHING,
    ) -> Ref:
        """Lower an `if` or a conditional expression from (condition, body) pairs, and give its value."""
        values, ends = [], []
        for test, body in guarded:
            self.decision()
            _, fails = self.condition(test)
            values.append(self.lower(body, expected))
            ends.append(self.switch(fails))
        values.append(self.lower(otherwise, expected))
        for end in reversed(ends):
            self.join(end)
        return self.union(*values)

    def alternatives(self, cases: Iterable[_T]) -> Iterator[_T]:
        """Yield cases of which at most one runs, as in a `match`. Each starts from the path before them."""
        ends = []
        for case in cases:
            start = self.fork()
            yield case
            ends.append(self.switch(start))
        for end in ends:
            self.join(end)

    def attempt(
        self,
        body: Node | None,
        catches: Iterable[Node],
        lower_catch: Callable[[Node], object],
        otherwise: Node | None = None,
    ) -> None:
        """Lower a `try`. A catch may start anywhere in the body, and `otherwise` runs if none does."""
        before = self.fork()
        self.lower(body)
        completed = self.fork()
        interrupted = self.switch(before)
        interrupted.reachable = before.reachable
        self.join(interrupted)
        ends = []
        for catch in catches:
            start = self.fork()
            lower_catch(catch)
            ends.append(self.switch(start))
        self.switch(completed)
        self.lower(otherwise)
        for end in ends:
            self.join(end)

    def type_test(self, subject: Node, type: Ref) -> Flow:
        """Go on where `subject` has `type`, and give the path on which it has not."""
        fails = self.fork()
        self.narrow_subject(subject, type)
        holds = self.switch(fails)
        self.narrow_subject(subject, type, negated=True)
        return self.switch(holds)

    def narrow_subject(self, subject: Node, type: Ref, *, negated: bool = False) -> None:
        """Let a name or a chain of members have `type` along this path. Anything else is left alone."""
        if subject.type in self.name_forms:
            name = self.text(subject)
            self.narrow(name, self.add(Narrow(self.name(name), type, negated)))
        elif member := self._member_access(subject):
            self.narrow_member(*member, self.add(Narrow(self.member(*member), type, negated)))

    def access_path(self, node: Node) -> Ref:
        """The value of `a.b.c`, with no new sites; `NOTHING` for any other expression."""
        if node.type in self.name_forms:
            return self.name(self.text(node))
        member = self._member_access(node)
        return self.member(*member) if member else NOTHING

    def _member_access(self, node: Node) -> tuple[Ref, str] | None:
        if node.type not in self.member_forms:
            return None
        operand, name = (child(node, field) for field in self.member_forms[node.type])
        base = self.access_path(operand) if operand else NOTHING
        return (base, self.text(name)) if base and name else None
