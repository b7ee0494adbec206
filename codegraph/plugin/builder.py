"""The builder with which a frontend turns a syntax tree into facts."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from operator import attrgetter
from typing import TYPE_CHECKING

from codegraph.limits import MAX_SIGNATURE_CHARACTERS
from codegraph.model import EdgeKind, SymbolKind, Trait
from codegraph.plugin.facts import (
    COMPILATION_SCOPES,
    IMPLICIT,
    NOTED,
    STRUCTURAL,
    Closure,
    Declarations,
    Definition,
    FileFacts,
    Site,
    Uses,
    folder_key,
    members_key,
    package_key,
    special_method_key,
    structural_prefix_key,
)
from codegraph.plugin.generated import is_generated
from codegraph.plugin.scopes import Block, OpenScope, ScopeKind, Scopes
from codegraph.plugin.syntax import comments_in
from codegraph.plugin.terms import (
    NOTHING,
    UNKNOWN,
    Collection,
    Concat,
    Extension,
    Literal,
    Ref,
    Tuple,
    Type,
    binding_key,
    refs_of,
)

if TYPE_CHECKING:
    from tree_sitter import Node

_REFERENCES, _IMPORTS = EdgeKind.REFERENCES.value, EdgeKind.IMPORTS.value

_WRAPPINGS = [(each, each.strip(b",\n")) for each in (b"(\n", b"[\n", b",\n)", b",\n]", b"\n)", b"\n]")]
_PLAIN_DATA = frozenset({Literal, Concat, Collection, Tuple})
_CALLABLE_KINDS = (SymbolKind.FUNCTION, SymbolKind.METHOD)


class Builder(Scopes):
    """Collects one file's definitions, terms and sites.

    `module` is the file's qualified name; in a stub, it prefixes the external names. Importers see
    `exports`, which is the module's own scope unless a frontend sets another.
    """

    comment_marks: tuple[bytes, ...] = (b"",)
    """Every comment or line continuation holds one of these. A signature with none is not searched."""

    def __init__(
        self, path: str, source: bytes, *, module: str, is_test: bool = False, late_binding: bool = False
    ) -> None:
        super().__init__(path, late_binding=late_binding)
        self.source = source
        self.is_stub = path.startswith("<")
        self.exports = self.module_scope
        self.keep(self.module_scope)
        self.package_name = ""
        self.tags: tuple[str, ...] = ()
        self.problems: list[str] = []
        last_line = source.count(b"\n") + (not source.endswith(b"\n"))
        name = path.rpartition("/")[2]
        self.module = self.current = Definition(
            "", name, module, SymbolKind.MODULE, 1, 1, last_line, exported=True, is_test=is_test
        )
        self.definitions = {"": self.module}
        self._ascii = source.decode() if source.isascii() else ""
        self._continuations: list[int] | None = None
        self._repeats: dict[str, int] = {}
        self._sites: list[Site] = []
        self._import_marks: list[tuple[tuple[int, int], tuple[int, int], str]] = []
        self._closures: list[Closure] = []
        self._texts: list[Site] = []
        self._strings: list[tuple[int, str]] = []
        self._stores: dict[tuple[Ref, Ref], None] = {}
        self._compilation_scope: OpenScope | None = None
        self._published: dict[str, list[Ref]] = {}

    def text(self, node: Node) -> str:
        """The source of a node."""
        if self._ascii:
            return self._ascii[node.start_byte : node.end_byte]
        return self.source[node.start_byte : node.end_byte].decode("utf-8", "replace")

    @contextmanager
    def reading(self, source: bytes) -> Iterator[None]:
        """Take the text of nodes from `source`: code in a comment or string, padded to keep its lines."""
        outer = self.source, self._ascii, self._continuations
        self.source, self._ascii, self._continuations = (
            source,
            source.decode() if source.isascii() else "",
            None,
        )
        yield
        self.source, self._ascii, self._continuations = outer

    def header(self, node: Node, body: Node | None = None) -> str:
        """The source of a node up to its body, on one line and without comments: a signature."""
        start = node.start_byte
        end = min(body.start_byte if body else node.end_byte, start + 8 * MAX_SIGNATURE_CHARACTERS)
        source = self.source[start:end]
        if b"\n" in source:
            has_comments = any(mark in source for mark in self.comment_marks)
            for comment in reversed(comments_in(node, end)) if has_comments else ():
                source = source[: comment.start_byte - start] + source[comment.end_byte - start :]
            source = b"\n".join(filter(None, map(bytes.strip, source.split(b"\n"))))
            for wrapped, plain in _WRAPPINGS:
                source = source.replace(wrapped, plain)
        text = " ".join(source.decode("utf-8", "replace").split())
        return text if len(text) <= MAX_SIGNATURE_CHARACTERS else text[: MAX_SIGNATURE_CHARACTERS - 1] + "…"

    def define(
        self,
        name: str,
        kind: SymbolKind,
        node: Node,
        at: Node,
        *,
        parent: Definition | None = None,
        qualifier: str | None = None,
        suffix: str = "",
        signature: str = "",
        doc: str = "",
        exported: bool = False,
        traits: Iterable[str] = (),
        decorators: Iterable[str] = (),
    ) -> Definition:
        """A new symbol that spans `node` and is named at `at`, inside the current one or `parent`.

        `qualifier` replaces the parent's name, for a member of a type that is declared elsewhere.
        `suffix` tells overloads apart. An id that is taken all the same gets `#2`, `#3` and so on.
        """
        parent = parent or self.current
        outer_id = parent.id if qualifier is None else qualifier
        outer_name = parent.id and parent.qualified_name if qualifier is None else qualifier
        id = f"{outer_id}.{name}{suffix}" if outer_id else name + suffix
        while id in self.definitions:
            repeat = self._repeats[id] = self._repeats.get(id, 1) + 1
            id = f"{id}#{repeat}"
        last_row, last_column = node.end_point
        definition = self.definitions[id] = Definition(
            id,
            name,
            f"{outer_name}.{name}" if outer_name else name,
            kind,
            at.start_point[0] + 1,
            node.start_point[0] + 1,
            last_row + (last_column > 0),
            parent.id,
            signature,
            doc,
            exported,
            parent.is_test,
            tuple(traits),
            tuple(decorators),
            int(kind in _CALLABLE_KINDS),
        )
        return definition

    def inside(self, definition: Definition) -> AbstractContextManager[None]:
        """Let `definition` own the sites and definitions that follow."""
        block = Block(None, self._own, (self.current,))
        self._own(definition)
        return block

    def _own(self, definition: Definition) -> None:
        self.current, self.owner = definition, definition.id

    def decision(self) -> None:
        """Count a branch towards the current definition's cyclomatic complexity."""
        self.current.complexity += 1

    def site(self, kind: str, term: Ref, at: Node, name: str | None = None, *, reason: str = "") -> Ref:
        """Record a use of `term`, named at `at`, and return the term.

        The term of a `calls` or `renders` site is a `Call`; the resolver tells which are
        instantiations. Inner sites come before outer ones. `overrides` edges need no site.
        The term of a `writes` site may be a `First` of a member and of what is read if it is missing.
        A `reason` goes on its edges.
        """
        row, column = at.start_point
        if not self._ascii:
            column = self._characters(at.start_byte - column, at.start_byte)
        spelled = self.text(at) if name is None else name
        self._sites.append(Site(kind, term, self.owner, spelled, row + 1, column + 1, reason))
        return term

    def mark_imports(self, node: Node, reason: str) -> None:
        """Give the imports inside `node` the reason `type_only` or `deferred`, which closes no cycle."""
        self._import_marks.append((*self._span(node), str(reason)))

    def implicit_call(self, receiver: Ref, at: Node, *methods: str, then: str = "") -> None:
        """Record that syntax calls the first of `methods` that `receiver` has, and `then` on the result.

        A loop is `implicit_call(items, at, "iterator", then="next")`. The edges are possible calls, and
        lead only to the repository's own methods. A field of that name gets a reference.
        """
        if methods and receiver > UNKNOWN and type(self.terms[receiver]) not in _PLAIN_DATA:
            self.site(IMPLICIT, receiver, at, " ".join(methods) + (then and f"\n{then}"))

    def _characters(self, start: int, end: int) -> int:
        """The characters between two offsets, without reading a long line again for each of its sites."""
        if self._continuations is None:
            self._continuations = [match.start() for match in re.finditer(rb"[\x80-\xbf]", self.source)]
        return end - start - (bisect_left(self._continuations, end) - bisect_left(self._continuations, start))

    def use(self, name: str, at: Node) -> Ref:
        """The value of `name`, with a `references` site unless it is a plain local."""
        term, binding = self._look_up(name)
        if binding is None or binding.named:
            self.site(_REFERENCES, term, at)
        return term

    def closure(self, term: Ref, node: Node, body: Node | None) -> None:
        """Note where an anonymous function lies, so that a framework can make it a symbol."""
        self._closures.append(
            Closure(term, self.owner, *self._span(node), self.header(node, body), self.current.is_test)
        )

    def _span(self, node: Node) -> tuple[tuple[int, int], tuple[int, int]]:
        """The line and column of a node's first and last characters."""
        (row, column), (last_row, last_column) = node.start_point, node.end_point
        if not self._ascii:
            column = self._characters(node.start_byte - column, node.start_byte)
            last_column = self._characters(node.end_byte - last_column, node.end_byte)
        return (row + 1, column + 1), (last_row + 1, last_column)

    def note_string(self, node: Node) -> str:
        """Note a string literal, or a piece of one, as a place that may mention names. Gives its source."""
        source = self.text(node)
        if "\n" in source:
            self._strings += enumerate(source.split("\n"), node.start_point[0] + 1)
        else:
            self._strings.append((node.start_point[0] + 1, source))
        return source

    def concat(self, type: str, parts: Iterable[Ref], node: Node) -> Ref:
        """A string that `node` builds from `parts`, and that a flow of data through it can cite."""
        term = self.add(Concat(type, tuple(parts)))
        self._texts.append(Site(NOTED, term, self.owner, "", node.start_point[0] + 1, 0))
        return term

    def store(self, place: Ref, value: Ref) -> None:
        """Note that `value` is put in a field, element or typed variable, so functions flow there."""
        if place and value:
            self._stores[place, value] = None

    def slot(self, name: str = "") -> str:
        """A slot for the current function's parameter `name`, or a new one for a container."""
        return f"{self.path}::{self.owner}({name})" if name else f"{self.path}::{self.label()}"

    def publish(self, key: str, term: Ref = NOTHING) -> None:
        """Let every file find `term` under `key`."""
        terms = self._published.setdefault(key, [])
        if term:
            terms.append(term)
        kind, *names = key.split("\0")
        for count in range(len(names) + 1) if kind == STRUCTURAL else ():
            self._published.setdefault(structural_prefix_key(names[:count]), [])

    def join_package(self, package: str, names: Iterable[str] = ()) -> None:
        """Make this file part of a package, and these names of its module scope members of it."""
        self.publish(package_key(package))
        for name in names:
            for term in self.module_scope.bindings[binding_key(name)].terms:
                self.share(package, name, term)

    def share(self, package: str, name: str, term: Ref) -> None:
        """Make `term` a member of a package, whatever this file calls it."""
        self.publish(package_key(package, name), term)
        self.publish(members_key(package))

    def compilation_scope(self) -> OpenScope:
        """The scope for the names and wildcard imports that this file gives to its whole compilation."""
        if self._compilation_scope is None:
            self._compilation_scope = OpenScope(ScopeKind.MODULE, None)
            self.publish(COMPILATION_SCOPES, self.keep(self._compilation_scope))
        return self._compilation_scope

    def open_package(self, package: str) -> None:
        """Make a package exist because this file lies somewhere below it."""
        self.publish(folder_key(package))

    def _apply_import_marks(self) -> None:
        position = attrgetter("line", "column")
        imports = sorted([site for site in self._sites if site.kind == _IMPORTS], key=position)
        for start, end, reason in self._import_marks:
            for site in imports[
                bisect_left(imports, start, key=position) : bisect_right(imports, end, key=position)
            ]:
                site.reason = site.reason or reason

    def finish(self) -> FileFacts:
        """The file's facts."""
        exports = self.keep(self.exports)
        self._close_scopes()
        if self._import_marks:
            self._apply_import_marks()
        if not self.is_stub and is_generated(self.path, self.source):
            for definition in self.definitions.values():
                definition.traits += (Trait.GENERATED,)
        for definition in () if self.is_stub else self.definitions.values():
            if Trait.IMPLICIT in definition.traits and definition.kind is SymbolKind.METHOD:
                self.publish(special_method_key(definition.name))
        types = refs_of(self.terms, Type, Extension)
        for ref in types:
            if type(term := self.terms[ref]) is Type and term.partial:
                self.publish(term.extension_key, ref)
        return FileFacts(
            list(self.definitions.values()),
            Declarations(
                self.module.qualified_name, self.terms, exports, self._published, self.package_name, self.tags
            ),
            Uses(self._sites, list(self._stores), types, self._closures, self._texts),
            self.problems,
            self._strings,
        )
