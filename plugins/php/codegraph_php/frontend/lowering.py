"""The state of lowering one file: its namespace and imports, and the class and function at hand."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, ClassVar

from codegraph.plugin import NOTHING, UNKNOWN, EdgeKind, OpenScope, Ref, Walker, terms
from codegraph_php.names import (
    AGGREGATE,
    ARRAY,
    CURRENT,
    NUMBER,
    STRING,
    Space,
    dotted,
    member_of,
    method_name,
    package_of,
)

if TYPE_CHECKING:
    from tree_sitter import Node

NAMES = ("name", "qualified_name", "relative_name", "relative_scope")
RELATIVE_CLASSES = ("self", "static", "parent")


@dataclass
class Import:
    """One clause of a `use`. It may stand for a namespace, as the prefix of other names."""

    space: Space
    name: str
    at: Node
    is_prefix: bool = False
    is_whole: bool = False


@dataclass
class Class:
    """The class that is being lowered. `assigned` has what its methods put in each of its properties."""

    ref: Ref
    members: OpenScope
    is_trait: bool = False
    has_bases: bool = False
    uses_traits: bool = False
    parent: Ref = NOTHING
    method_names: frozenset[str] = frozenset()
    properties: dict[str, Ref] = field(default_factory=dict)
    assigned: dict[str, list[Ref]] = field(default_factory=lambda: defaultdict(list))


@dataclass
class Body:
    """The function that is being lowered. An arrow function also sees the `scopes` around it."""

    scopes: list[OpenScope]
    returns: list[Ref] = field(default_factory=list)
    yields: list[Ref] = field(default_factory=list)


class Lowering(Walker):
    """A walker for PHP. A variable is bound under its name with the `$`."""

    comment_marks = (b"/", b"#")
    name_forms = ("variable_name",)
    member_forms: ClassVar = dict.fromkeys(
        ("member_access_expression", "nullsafe_member_access_expression"), ("object", "name")
    )

    def __init__(self, path: str, source: bytes, *, module: str, is_test: bool) -> None:
        super().__init__(path, source, module=module, is_test=is_test)
        self.namespace = ""
        self.aliases: dict[tuple[Space, str], Import] = {}
        self.imports: list[Import] = []
        self.templates: dict[str, Ref] = {}
        self.hints: dict[str, Ref] = {}
        """The types that `@var` comments give to the variables of the next statement."""
        self.owner_class: Class | None = None
        self.body = Body([])

    def qualify(self, name: str) -> str:
        """The full name of something that is declared here."""
        return f"{self.namespace}.{name}" if self.namespace else name

    def full_names(self, space: Space, written: str) -> list[str]:
        """What a name may mean. A function or constant falls back on the global namespace."""
        first, separator, rest = written.partition("\\")
        if not first:
            return [dotted(rest)]
        if separator and first.lower() == "namespace":
            return [self.qualify(dotted(rest))]
        if imported := self.aliases.get((Space.CLASS if separator else space, first.lower())):
            imported.is_prefix |= bool(separator)
            imported.is_whole |= not separator
            return [dotted(f"{imported.name}\\{rest}")]
        falls_back = self.namespace and not separator and space is not Space.CLASS
        return [self.qualify(dotted(written)), *[written] * bool(falls_back)]

    def by_full_name(self, space: Space, *names: str) -> Ref:
        """The first of these definitions that exists."""
        return self.member(self.add(terms.Module(space + "|".join(names))), member_of(space, names[0]))

    def named(self, space: Space, written: str) -> Ref:
        """The class, function or constant that a name means here."""
        relative, owner = written.lower(), self.owner_class
        if space is not Space.CLASS or relative not in RELATIVE_CLASSES:
            return self.by_full_name(space, *self.full_names(space, written))
        if owner is None:
            return UNKNOWN
        if relative == "parent":
            return owner.parent or UNKNOWN
        is_late = relative == "static" or owner.is_trait
        return self.add(terms.ClassOf(self.add(terms.Self(owner.ref)))) if is_late else owner.ref

    def class_at(self, node: Node, kind: str = EdgeKind.REFERENCES, reason: str = "") -> Ref:
        """The class that a name means, with a site unless it is relative; or that an expression gives."""
        if node.type not in NAMES:
            return self.class_of(self.lower(node))
        written = self.text(node)
        named = self.named(Space.CLASS, written)
        return named if written.lower() in RELATIVE_CLASSES else self.cite(kind, named, node, reason)

    def class_of(self, value: Ref) -> Ref:
        """An object and the name of a class can both stand for a class."""
        return self.first(self.add(terms.ClassOf(value)), value)

    def cite(self, kind: str, term: Ref, name: Node, reason: str = "") -> Ref:
        """A site at the last part of a name."""
        return self.site(
            kind, term, name.named_children[-1] if name.named_child_count else name, reason=reason
        )

    def offer(self, space: Space, name: str, term: Ref) -> None:
        """Let every file find a definition by its full name."""
        self.share(package_of(space, name), member_of(space, name), term)
        self.join_package(package_of(space, name))
        self.module_scope.bind(name.rpartition(".")[2], term)

    def is_foreign(self, full_name: str) -> bool:
        """Whether a name starts with another vendor's namespace, and so is likely a dependency's."""
        return full_name.partition(".")[0] != self.namespace.partition(".")[0] and "." in full_name

    def variable(self, name: str) -> Ref:
        """The value of a variable. Nothing is known of one that this function has not assigned."""
        is_known = any(name in scope.bindings for scope in self.body.scopes)
        return self.name(name) if is_known else UNKNOWN

    def array(self, items: Ref = UNKNOWN) -> Ref:
        """An array of such items."""
        return self.instance(ARRAY, items or UNKNOWN)

    def string(self, text: str | None = None) -> Ref:
        """A string, which may be constant."""
        return self.add(terms.Literal(STRING, text))

    def number(self) -> Ref:
        """A number or a boolean."""
        return self.add(terms.Literal(NUMBER))

    def elements(self, value: Ref) -> Ref:
        """What a loop over a value gives."""
        return self.first(*(self.add(terms.Project(value, each)) for each in (CURRENT, AGGREGATE)))

    def magic(self, value: Ref, at: Node, method: str) -> Ref:
        """Record that syntax calls a method of a value, and give the value."""
        self.implicit_call(value, at, method_name(method))
        return value
