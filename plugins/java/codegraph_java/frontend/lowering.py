"""The state that the frontend carries through one file."""

from collections.abc import Iterator, Mapping, Set
from contextlib import contextmanager

import attrs
from tree_sitter import Node

from codegraph.plugin import NOTHING, OpenScope, Ref, ScopeKind, Walker
from codegraph.plugin.terms import Call, Function, Member, Parameter, Self, Variable
from codegraph_java.names import ARRAY, OPERATORS, method_name


@attrs.frozen
class Field:
    """A field or record component, as the members generated for it need it."""

    name: str
    symbol: str
    type: Ref
    keywords: Set[str]
    annotations: Mapping[str, str]


@attrs.define
class Owner:
    """A type whose body is being lowered. `form` is the syntax form that declares it.

    `field_names` and `arities` say what the body declares, ahead of its lowering. `arities` holds the
    parameter counts of the methods or constructors of each name. `builders` are the methods and
    constructors with Lombok's `@Builder`, each with that annotation's text.
    """

    name: str
    form: str
    ref: Ref
    members: OpenScope
    exported: bool = False
    extends: bool = False
    superclass: Ref = NOTHING
    body: OpenScope | None = None
    components: list[Node] = attrs.Factory(list)
    fields: list[Field] = attrs.Factory(list)
    field_names: set[str] = attrs.Factory(set)
    arities: dict[str, list[int]] = attrs.Factory(dict)
    nested: dict[str, "Owner"] = attrs.Factory(dict)
    builders: list[tuple[str, Function]] = attrs.Factory(list)

    @property
    def is_interface(self) -> bool:
        """Whether its members are public and abstract by default."""
        return self.form in ("interface_declaration", "annotation_type_declaration")


@attrs.define
class Results:
    """What a method, lambda or switch is `expected` to give, and the `values` that it does."""

    expected: Ref = NOTHING
    values: list[Ref] = attrs.Factory(list)


class Lowering(Walker):
    """A walker that knows the enclosing types, and where `return` and `yield` lead.

    `buffers` names the locals that start as a new `StringBuilder`.
    """

    def __init__(self, path: str, source: bytes, *, module: str, is_test: bool) -> None:
        super().__init__(path, source, module=module, is_test=is_test)
        self.owners = [Owner("", "program", NOTHING, self.module_scope, body=self.module_scope)]
        self.returns = Results()
        self.yields = Results()
        self.buffers: set[str] = set()
        self.uses_lombok = b"lombok" in source

    @contextmanager
    def body_of(self, owner: Owner) -> Iterator[None]:
        """Lower code in which a bare name may be a member of `owner`."""
        with self.enter(ScopeKind.BLOCK) as owner.body:
            owner.body.fallbacks.append(self.add(Self(owner.ref)))
            self.owners.append(owner)
            yield
            self.owners.pop()

    def enclosing(self, name: str) -> Ref:
        """The enclosing type that a simple or dotted name means, if there is one."""
        simple = name.rpartition(".")[2]
        return next((owner.ref for owner in reversed(self.owners) if owner.name == simple), NOTHING)

    def is_local(self, name: str) -> bool:
        """Whether a name is a local variable or parameter here."""
        return self.scope_of(name) not in (None, self.module_scope)

    def update(self, name: str, value: Ref) -> None:
        """Let frameworks find `value` behind the later uses of a local, which keeps its type."""
        if scope := self.scope_of(name):
            first = scope.bindings[name].terms[0]
            declared = self.terms[first]
            self.assign(name, self.behind(declared.type if type(declared) is Variable else first, value))

    def stringify(self, at: Node, *values: Ref) -> None:
        """Record that these values become text."""
        for value in values:
            self.implicit_call(value, at, method_name("toString"))

    def accessor(self, owner: Owner, name: str, field: Field, result: Ref, *takes: Ref) -> None:
        """Generate a method that has a field's symbol, unless `owner` declares one of that name and arity."""
        if len(takes) not in owner.arities.get(name, ()):
            parameters = tuple([self.add(Parameter(field.name, type=type)) for type in takes])
            function = Function(
                field.symbol, parameters, result, static="static" in field.keywords, overload=True
            )
            owner.members.bind(method_name(name), self.add(function))

    def array(self, element: Ref, dimensions: int = 1) -> Ref:
        """An array of `element`; with no dimensions, the element itself."""
        for _ in range(dimensions):
            element = self.instance(ARRAY, element)
        return element

    def operator(self, name: str, *operands: Ref) -> Ref:
        """The result of an operator, which the prelude declares as overloaded methods."""
        return self.add(Call(self.add(Member(self.builtin(OPERATORS), method_name(name))), operands))


handles = Lowering.handles
