"""The state of one file's lowering."""

import re
import sys
from typing import ClassVar

import msgspec
from tree_sitter import Node, Parser, Range

from codegraph.plugin import (
    NOTHING,
    UNKNOWN,
    Definition,
    Flow,
    OpenScope,
    Ref,
    ScopeKind,
    SymbolKind,
    Walker,
    grammar,
)
from codegraph.plugin.terms import Instance, Literal, Member, Module, Possibly, Project
from codegraph_python.modules import module_name, twin_of
from codegraph_python.runners import holds_tests, is_test_code

GRAMMAR = grammar("tree_sitter_python")

_TYPE_COMMENT = re.compile(rb"#[ \t]*type:[ \t]*(?![ \t]|ignore\b)")
_FIELDS = {GRAMMAR.field_name_for_id(number): number for number in range(1, GRAMMAR.field_count + 1)}


def kind(name: str) -> int:
    """The number of a syntax form, which is cheaper to read from a node than its name."""
    number = GRAMMAR.id_for_node_kind(name, True)
    assert number, f"the grammar has no {name}"
    return number


IDENTIFIER, ATTRIBUTE, CALL, STRING, LAMBDA = map(
    kind, ("identifier", "attribute", "call", "string", "lambda")
)
_UNARY, *_SPLATS = map(kind, ("unary_operator", "list_splat", "dictionary_splat"))
_STANDARD_MODULES = sys.stdlib_module_names | {"typing_extensions", "mypy_extensions"}
_BUILTINS = ("tuple", "type")
_ASSIGNED_KINDS = (SymbolKind.VARIABLE, SymbolKind.CONSTANT, SymbolKind.TYPE)
_TESTED_FOR_TRUTH = (IDENTIFIER, ATTRIBUTE, kind("named_expression"))
_ASSIGNMENT, _COLON = kind("assignment"), GRAMMAR.id_for_node_kind(":", False)


def field(node: Node, name: str) -> Node:
    """A child that the grammar requires. The parser supplies one even where the source has none."""
    child = node.child_by_field_id(_FIELDS[name])
    assert child is not None
    return child


def is_special(name: str) -> bool:
    """Whether a name is one that the language or a tool looks for, such as `__eq__` or `__slots__`."""
    return name.startswith("__") and name.endswith("__")


class Decorator(msgspec.Struct):
    """A decorator's expression, the function that it names (in full and by last name), and its arguments."""

    node: Node
    qualified: str
    name: str
    arguments: list[Node]


class Assigned(msgspec.Struct):
    """An attribute that methods assign through their receiver, with its first assignment."""

    statement: Node
    at: Node
    type: Ref = NOTHING
    values: list[Ref] = []


class Class(msgspec.Struct):
    """A class whose body is being lowered. `base_names` are the last names of its bases.

    `annotated` holds the types of the instance fields that its body declares, in order. It
    `is_test_case` if it extends one of unittest's cases, by the convention for their names. `delegates` are
    the objects to which its `__getattr__` forwards.
    """

    definition: Definition
    term: Ref
    members: OpenScope
    base_names: list[str]
    decorators: list[Decorator]
    is_test_case: bool
    assigned: dict[str, Assigned] = {}
    annotated: dict[str, Ref] = {}
    delegates: list[Ref] = []

    @property
    def is_protocol(self) -> bool:
        """Whether whatever has its members implements it."""
        return self.definition.kind is SymbolKind.INTERFACE


class Body(msgspec.Struct):
    """The module, class or function whose statements are being lowered.

    `receiver` is the name of a method's first parameter; a closure inherits it. `declared` holds the
    annotated variables. `outer` holds the scopes of `global` and `nonlocal` names.
    """

    scope: OpenScope
    owner: Class | None = None
    receiver: str = ""
    result: Ref = NOTHING
    returns: list[Ref] = []
    yields: list[Ref] = []
    declared: dict[str, Ref] = {}
    outer: dict[str, OpenScope] = {}
    overloaded: dict[str, Definition] = {}


class Lowering(Walker):
    """A walker that knows Python's context.

    `imported` maps local names to qualified ones. `self_type_name` is the type variable that stands
    for the receiver in the signature being lowered. `metadata` gathers what `Annotated` types carry.
    `constants` has the value of each string and number so far, by its source. `delegates` are the objects
    to which the module's `__getattr__` forwards.
    """

    comment_marks = (b"#", b"\\")
    member_forms: ClassVar = {"attribute": ("object", "attribute")}

    def __init__(self, path: str, source: bytes) -> None:
        super().__init__(
            path, source, module=module_name(path), is_test=is_test_code(path), late_binding=True
        )
        self.holds_tests = holds_tests(path)
        self.constants: dict[str, Ref] = {}
        self.folder = path.rpartition("/")[0]
        self.has_type_comments = _TYPE_COMMENT.search(source) is not None
        self.body = Body(self.module_scope)
        self.imported: dict[str, str] = {}
        self.imported_fixtures: dict[str, tuple[Ref, str]] = {}
        self.variables: dict[tuple[OpenScope, str], Definition] = {}
        self.delegates: list[Ref] = []
        self.self_type_name = ""
        self.metadata: list[Ref] = []
        self._literals: dict[str, Ref] = {}

    def expression_at(self, start: int, end: int, before: Node) -> Node | None:
        """Parse the bytes of a string or comment in place, so that their sites have true positions."""
        source = self.source
        start = end - len(source[start:end].lstrip())
        first, last = (
            (
                before.start_point[0] + source.count(b"\n", before.start_byte, offset),
                offset - source.rfind(b"\n", 0, offset) - 1,
            )
            for offset in (start, end)
        )
        root = Parser(GRAMMAR, included_ranges=[Range(first, last, start, end)]).parse(source).root_node
        if root.has_error or root.named_child_count != 1 or root.children[0].type != "expression_statement":
            return None
        return root.children[0].children[0]

    def is_spread(self, node: Node) -> bool:
        """Whether a node is `*value` or `**value`, which a repair may have made a unary operator."""
        return node.kind_id in _SPLATS or (node.kind_id == _UNARY and self.text(node).startswith("*"))

    def condition(self, node: Node | None, expected: Ref = NOTHING) -> tuple[Ref, Flow]:
        value, fails = super().condition(node, expected)
        if node is not None and node.kind_id in _TESTED_FOR_TRUTH:
            self.implicit_call(value, node, "__bool__", "__len__")
        return value, fails

    def literal(self, type: str) -> Ref:
        """Some value of a built-in type."""
        return self._literals.get(type) or self._literals.setdefault(type, self.add(Literal(type)))

    def part(self, base: Ref, operation: str, key: str = "") -> Ref:
        """What iterating, awaiting, entering or indexing `base` gives."""
        return UNKNOWN if base == UNKNOWN else self.add(Project(base, operation, key))

    def possibly(self, certain: Ref, further: Ref) -> Ref:
        """A value, with one that only run time can confirm."""
        return self.union(certain, further and self.add(Possibly(further)))

    def typing(self, name: str, *arguments: Ref) -> Ref:
        """An instance of a class of the `typing` stub."""
        return self.add(Instance(self.add(Member(self.add(Module("typing")), name)), arguments))

    def twin(self, definition: Definition) -> Ref:
        """The same definition in the `.pyi` beside this source file, or in the source beside this `.pyi`."""
        if definition.parent is None:
            return self.add(Module(twin_of(self.path)))
        return self.add(Member(self.twin(self.definitions[definition.parent]), definition.name))

    def qualified(self, node: Node) -> str:
        """The dotted name that a node spells, with the file's imports applied; "" if it is not one."""
        if node.kind_id != IDENTIFIER and node.kind_id != ATTRIBUTE:
            return ""
        first, dot, rest = self.text(node).partition(".")
        return self.imported.get(first, first) + dot + rest

    def last_name(self, node: Node) -> str:
        """The last part of `qualified`, unless this file defines what the name starts with."""
        qualified = self.qualified(node)
        first = qualified and self.text(node).partition(".")[0]
        is_own = first not in self.imported and not self.is_stub and self.defines(first)
        return "" if is_own else qualified.rpartition(".")[2]

    def defines(self, name: str) -> bool:
        """Whether a name means a class or function of this file. An assignment may be a mere alias."""
        return name in self.definitions and self.definitions[name].kind not in _ASSIGNED_KINDS

    def is_standard(self, node: Node) -> bool:
        """Whether a dotted name is known to come from the standard library, or from its backports."""
        top = self.qualified(node).partition(".")[0]
        return self.is_stub or top in _STANDARD_MODULES or (top in _BUILTINS and not self.shadows(top))

    def shadows(self, name: str) -> bool:
        """Whether a built-in name means something else here."""
        scope = self.scope_of(name)
        return scope is not None and (scope.kind is not ScopeKind.MEMBERS or scope is self.scope)

    def redefine(self, name: str, term: Ref, statement: Node, scope: OpenScope | None = None) -> None:
        """Bind a `def` or `class`. One at the left margin always runs, so it replaces what came before."""
        scope = scope or self.scope
        if name in scope.bindings and statement.start_point[1] == 0:
            scope.bindings[name].terms.clear()
        self.declare(name, term, named=True, scope=self.body.outer.get(name, scope))

    def signature(self, node: Node) -> str:
        """A statement's source up to its block, on one line."""
        if node.kind_id != _ASSIGNMENT:
            for child in node.children:
                if child.kind_id == _COLON:
                    return self.header(node, child)
        return self.header(node)


handles, handles_condition = Lowering.handles, Lowering.handles_condition
