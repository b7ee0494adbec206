"""The state that the frontend carries through one file, and what a name may mean at each point of it.

A bare name is a local, or else a member or an extension of an implicit receiver, from the innermost out, or
else a top-level name. Only the resolver knows the receivers' types, so each use lists its options.
"""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

import attrs
from tree_sitter import Node

from codegraph.plugin import NOTHING, OPERATES, Definition, OpenScope, Ref, ScopeKind, Walker, extension_name
from codegraph.plugin.terms import Call, Choice, Member, Name, Narrow, Union, Variable
from codegraph_java.names import method_name, type_name
from codegraph_kotlin.frontend.parsing import Parsed

_WITH_RECEIVER = re.compile(r"(\w+): *\(?(?:suspend )?[\w.<>?*, ]+\.\(")


@attrs.frozen
class Receiver:
    """A value whose members need no qualifier. With a `label`, it is a `this`."""

    value: Ref
    label: str = ""


@attrs.define
class Owner:
    """A class, object or file whose declarations are being lowered.

    `facade` is where Java finds the static members. `statics` are the receivers that nested classes see.
    `parameters` are those of the primary constructor that are no properties. `counts` says how many
    functions and classes have each name.
    """

    definition: Definition
    ref: Ref
    members: OpenScope
    facade: OpenScope | None = None
    is_interface: bool = False
    statics: list[Receiver] = attrs.Factory(list)
    parameters: dict[str, Ref] = attrs.Factory(dict)
    counts: Counter[str] = attrs.Factory(Counter)
    scope: OpenScope | None = None
    companion: Ref = NOTHING
    companion_members: OpenScope | None = None


@attrs.define
class Results:
    """What a function or lambda is `expected` to give, and the `values` that it returns."""

    label: str
    expected: Ref = NOTHING
    is_lambda: bool = False
    values: list[Ref] = attrs.Factory(list)


class Lowering(Walker):
    """A walker that knows the implicit receivers, the enclosing declarations, and where `return` leads.

    `paths` has, for each expression that a smart cast may narrow, its key and its value before any did.
    `asserted` has the conditions of `require` and `check`, which hold afterwards. `regrouped` has the
    chain that is the last operand of each operator that the grammar put too deep.
    """

    def __init__(
        self, path: str, source: bytes, parsed: Parsed, *, package: str, module: str, is_test: bool
    ) -> None:
        super().__init__(path, source, module=module, is_test=is_test)
        self.parsed, self.package = parsed, package
        # From the outside in: default imports, wildcard imports, the package, and the file's own names.
        self.wildcards = OpenScope(ScopeKind.MODULE, self.module_scope)
        self.siblings = OpenScope(ScopeKind.MODULE, self.wildcards)
        self.file = self.scope = OpenScope(ScopeKind.MODULE, self.siblings)
        # With a fallback, a name that is not bound yet is looked up from here.
        self.file.fallbacks.append(NOTHING)
        self.keep(self.file)
        self.exports = self.members()
        self.owners = [Owner(self.module, NOTHING, self.exports, self.members(), scope=self.file)]
        self.receivers: list[Receiver] = []
        self.returns: list[Results] = []
        self.paths: dict[int, tuple[Ref, Ref]] = {}
        self.asserted: set[int] = set()
        self.regrouped: dict[int, Node] = {}
        self._blocks = frozenset(_WITH_RECEIVER.findall(source.decode(errors="replace")))

    def word(self, node: Node) -> str:
        """An identifier, without backticks. A respelling may have cut its last letter off."""
        cut = self.source[node.end_byte : node.end_byte + 1]
        return self.text(node).strip("`") + (
            cut.decode() if cut.isalnum() and node.type == "identifier" else ""
        )

    @property
    def is_in_body(self) -> bool:
        """Whether a declaration here is a local one."""
        return self.scope is not self.owners[-1].scope

    def bind(self, name: str, term: Ref, *, private: bool = False) -> None:
        """Declare a function, property or type here: as a local, a member or a top-level name."""
        if self.is_in_body:
            self.declare(name, term, named=True)
            return
        self.owners[-1].members.bind(name, term)
        if len(self.owners) == 1 and (private or self.is_stub):
            self.file.bind(name, term)
        elif len(self.owners) == 1:
            self.share(self.package, name, term)

    def variable(self, name: str, type: Ref, value: Ref = NOTHING) -> Ref:
        """Declare a local variable."""
        self.declare(name, variable := self.declaration(Variable("", type, value)))
        return variable

    def local(self, name: str) -> Ref:
        """The local that has a name, or every overload of a local function; `NOTHING` if there is none."""
        scope = self.scope_of(name)
        if scope is None or not scope.local:
            return NOTHING
        return self.union(*scope.bindings[name].terms) if scope.bindings[name].named else self.name(name)

    @contextmanager
    def receiving(self, receivers: list[Receiver]) -> Iterator[None]:
        """Lower code with these implicit receivers, the innermost last."""
        outer, self.receivers = self.receivers, receivers
        yield
        self.receivers = outer

    @contextmanager
    def function(self, results: Results, receiver: Ref = NOTHING) -> Iterator[None]:
        """Lower a function's body, in which `receiver` is `this`."""
        self.returns.append(results)
        with self.receiving(
            [*self.receivers, Receiver(receiver, results.label)] if receiver else self.receivers
        ):
            yield
        self.returns.pop()

    @contextmanager
    def initialiser(self) -> Iterator[None]:
        """Lower code that runs in the primary constructor, and so sees its parameters."""
        with self.enter(ScopeKind.FUNCTION):
            for name, parameter in self.owners[-1].parameters.items():
                self.declare(name, parameter)
            yield

    def choice(self, *options: Ref, call: Ref = NOTHING) -> Ref:
        """The first of these that is declared, and that suits `call`."""
        present = tuple(dict.fromkeys(filter(None, options)))
        return present[0] if len(present) == 1 else self.add(Choice(present, call))

    def property_of(self, base: Ref, name: str) -> Ref:
        """`base.name`, which may be an extension."""
        return self._extensible(base, name)

    def method_of(self, base: Ref, name: str, *, stand_ins: bool = True) -> Ref:
        """What `base.name(...)` calls: a method, an extension, a function in a property, or a class."""
        if not stand_ins:
            return self._extensible(base, method_name(name))
        block = self.local(name) or (self.value_named(name) if name in self._blocks else NOTHING)
        nested = self.add(Member(base, type_name(name))) if name[:1].isupper() else NOTHING
        held = self.add(Member(base, name))
        return self._extensible(base, method_name(name), nested, block, held, self._invoked(held))

    def _invoked(self, value: Ref) -> Ref:
        """What calling a value runs, if that is an extension."""
        return self._extensible(value, method_name("invoke")) if value else NOTHING

    def _extensible(self, base: Ref, name: str, *stand_ins: Ref) -> Ref:
        key = extension_name(name)
        members = [self.add(Member(each, key)) for each in self._implicit()]
        offers = self.choice(self.local(key), *members, self.add(Name(self.file.ref, key)), *stand_ins)
        return self.add(Member(base, name, offers))

    def value_named(self, name: str) -> Ref:
        """What a bare name that is no local means."""
        members = [self.property_of(each, name) for each in self._implicit()]
        return self.choice(*members, *self._top_level(name, self.file, self.siblings))

    def function_named(self, name: str, call: Ref = NOTHING, *, values: bool = True) -> Ref:
        """What `name(...)` calls. Without `values`, a variable that holds a function does not count."""
        method = method_name(name)
        return self.choice(
            self.local(method),
            *((self.local(name), self._invoked(self.local(name))) if values else ()),
            *[self.method_of(each, name, stand_ins=values) for each in self._implicit()],
            *self._top_level(method, self.file, self.siblings),
            self.name(type_name(name)) if not name[:1].islower() else NOTHING,
            *(self._top_level(name, self.file) if values else ()),
            *self._top_level(method, self.wildcards),
            call=call,
        )

    def _top_level(self, name: str, *scopes: OpenScope) -> list[Ref]:
        return [self.add(Name(scope.ref, name)) for scope in scopes]

    def _implicit(self) -> Iterator[Ref]:
        for receiver in reversed(self.receivers):
            if (cast := self.smart_cast(receiver.value, receiver.value)) != receiver.value:
                yield cast
            yield receiver.value

    def path_value(self, node: Node, key: Ref, value: Ref) -> Ref:
        """The value of an expression that a smart cast may narrow. `key` is the same at each use of it."""
        self.paths[node.id] = key, value
        return self.smart_cast(key, value)

    def cast(self, node: Node, type: Ref) -> None:
        """Let an expression that has been lowered have `type` along this path."""
        if path := self.paths.get(node.id):
            self.narrow_term(path[0], self.add(Narrow(self.narrowed(path[0]), type)))

    def smart_cast(self, key: Ref, value: Ref) -> Ref:
        """`value`, with each type that `key` is known to have here."""
        for tested in self._tested(self.narrowed(key), key):
            value = self.add(Narrow(value, tested))
        return value

    def _tested(self, known: Ref, key: Ref) -> list[Ref]:
        """The types that a chain of tests gives. Where paths have joined, those that all of them share."""
        term = None if known == key else self.terms[known]
        if type(term) is Union and term.items:
            first, *others = [self._tested(each, key) for each in term.items]
            return [each for each in first if all(each in other for other in others)]
        return [*self._tested(term.base, key), term.type] if type(term) is Narrow else []

    def operation(self, receiver: Ref, name: str, at: Node, *arguments: Ref) -> Ref:
        """The call that an operator, a loop or a delegate makes."""
        call = self.add(Call(self.method_of(receiver, name, stand_ins=False), arguments))
        return self.site(OPERATES, call, at, name)


handles = Lowering.handles
