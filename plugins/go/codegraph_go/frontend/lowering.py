"""The state of one Go file while it is lowered."""

from collections.abc import Sequence

import attrs
from tree_sitter import Node

from codegraph.plugin import CONVERTS, NOTHING, UNKNOWN, Definition, OpenScope, Ref, SymbolKind, Walker
from codegraph.plugin.terms import Function, Instance, Literal, Member, Narrow, Parameter, Union, Variable
from codegraph_go.frontend.syntax import Tree, documentation
from codegraph_go.names import STUBS, is_exported, is_test_file, member_name, package_of

_FUNCTIONS = (SymbolKind.FUNCTION, SymbolKind.METHOD)


@attrs.define
class Local:
    """A local variable: its declared type, all that is assigned to it, and what a call of it runs.

    `function` is the function literals that took its name. `first` is its term where it is declared.
    A `blank` one points at a new zero value, which a call may fill. A `buffer` collects text.
    """

    type: Ref
    first: Ref
    values: list[Ref] = attrs.Factory(list)
    callee: Ref = NOTHING
    function: Ref = NOTHING
    blank: bool = False
    buffer: bool = False


@attrs.define
class Results:
    """A function's results: `names`, `types`, the `places` where functions go, and what it has `returned`.

    It `fails` if the last is an `error`.
    """

    names: Sequence[str] = ()
    types: Sequence[Ref] = ()
    places: Sequence[Ref] = ()
    fails: bool = False
    returned: list[Ref] = attrs.Factory(list)


class Lowering(Walker):
    """A walker that knows the file's package and imports.

    `import_paths` has the package that each qualifier names. `comments` are those of the declaration being
    lowered, and `results` those of the function.
    """

    def __init__(self, path: str, source: bytes, tree: Tree, clause: str) -> None:
        folders = path.split("/")[:-1]
        if path.startswith(STUBS):
            module = path.removeprefix(f"{STUBS}/").removesuffix(".go")
        else:
            module = ".".join([*folders, clause] if folders[-1:] != [clause] else folders)
        super().__init__(path, source, module=module, is_test=is_test_file(path) or "testdata" in folders)
        self.tree = tree
        self.package_name = clause
        self.package = package_of(path, clause)
        self.imported: set[str] = set()
        self.import_paths: dict[str, str] = {}
        self.comments: list[Node] = []
        self.results = Results()
        self._locals: dict[tuple[OpenScope | None, str], Local] = {}

    def symbol(
        self,
        kind: SymbolKind,
        node: Node,
        at: Node,
        signature: str,
        *,
        receiver: str | None = None,
        traits: Sequence[str] = (),
    ) -> Definition:
        """Define the symbol named at `at`, with the current comments as its doc."""
        name = self.text(at)
        return self.define(
            name,
            kind,
            node,
            at,
            qualifier=receiver,
            signature=signature,
            doc=documentation([self.text(comment) for comment in self.comments]),
            exported=is_exported(name) and not self._is_in_function(),
            traits=traits,
        )

    def _is_in_function(self) -> bool:
        outer = self.current
        while outer.parent and outer.kind not in _FUNCTIONS:
            outer = self.definitions[outer.parent]
        return outer.kind in _FUNCTIONS

    def introduce(self, name: str, term: Ref, *, named: bool = False) -> None:
        """Declare a name in the current scope. The order of a package's declarations does not matter."""
        if name == "_":
            return
        if self.scope is self.module_scope:
            self.scope.bind(name, term)
        else:
            self.declare(name, term or UNKNOWN, named=named)

    def member_name(self, node: Node) -> str:
        """The name under which this package knows the field or method spelled at `node`."""
        return member_name(self.text(node), self.package)

    def holding(self, type: Ref, name: str = "") -> Ref:
        """A place of a type. The functions that are stored there, or among its elements, flow out of it."""
        return type if self.is_stub else self.add(Parameter("", self.slot(name), type))

    def converts(self, value: Ref, type: Ref, at: Node) -> None:
        """Note that `value` takes a declared type, if that may be a dependency's interface."""
        named = self.terms[type]
        if value and isinstance(named, Instance) and isinstance(self.terms[named.type], Member):
            self.site(CONVERTS, self.add(Narrow(value, type)), at, "")

    def variable(self, name: str, value: Ref, type: Ref = NOTHING) -> Local:
        """Declare a local variable."""
        first = self.declaration(Variable("", type, value)) if type else value
        self.introduce(name, first)
        local = self._locals[self.scope, name] = Local(type, first)
        self._hold(local, value)
        return local

    def assign_to(self, name: str, local: Local, value: Ref) -> None:
        """Give a local variable a new value, of the type that it has."""
        if local.type and local.values == [NOTHING]:
            # Its zero value is no object that could rival the ones assigned in branches.
            self.fill(local.first, Variable("", local.type, self.add(Literal("nil"))))
        self._hold(local, value)
        self.update(name, local, value or UNKNOWN)

    def update(self, name: str, local: Local, value: Ref) -> None:
        """Let frameworks find `value` behind the later uses of a local variable."""
        if name != "_":
            self.assign(name, self.behind(local.type or local.first, value))

    def _hold(self, local: Local, value: Ref) -> None:
        local.values.append(value)
        term = self.terms[value]
        if type(term) is Function and term.symbol:
            local.function = self.union(local.function, value)

    def local(self, name: str) -> Local | None:
        """The local variable that `name` means here, if it means one."""
        return self._locals.get((self.scope_of(name), name))

    def callee(self, name: str) -> Ref:
        """What a call of `name` runs. For a local, that includes what is assigned to it further down."""
        local = self.local(name)
        if local is None:
            return self.name(name)
        local.callee = local.callee or self.reserve()
        return local.callee

    def close(self) -> None:
        """Complete the terms that had to wait for the end of the file."""
        for local in self._locals.values():
            if local.callee:
                self.fill(local.callee, Union((self.first(self.union(*local.values), local.type),)))


handles = Lowering.handles
