"""Diesel's `table!` declares a module for a table. Here that is a type, with a field for each column."""

from itertools import pairwise

from tree_sitter import Node

from codegraph.plugin import UNKNOWN, SymbolKind, Trait
from codegraph.plugin import terms as t
from codegraph_rust.frontend.lowering import Lowering
from codegraph_rust.names import type_name


def declare_table(b: Lowering, node: Node, tokens: Node) -> None:
    """Declare the table of `users (id) { id -> Uuid, }`, with its `table`, its columns and its `dsl`."""
    columns = next((each for each in tokens.children[::-1] if each.type == "token_tree"), tokens)
    names = [
        each for each in tokens.children if each.type == "identifier" and each.end_byte < columns.start_byte
    ]
    if not names:
        return
    name, ref, members, dsl = b.text(names[-1]), b.reserve(), b.members(), b.members()
    table = b.define(name, SymbolKind.STRUCT, node, names[-1], exported=True, traits=[Trait.GENERATED])
    for at, following in pairwise(columns.children):
        if following.type == "->":
            column = b.define(b.text(at), SymbolKind.FIELD, at, at, parent=table, traits=[Trait.GENERATED])
            for scope in (members, dsl):
                scope.bind(column.name, b.add(t.Variable(column.id, UNKNOWN)))
    members.bind("table", whole := b.behind(b.add(t.Instance(ref)), ref))
    members.bind(type_name("table"), ref)
    members.bind(type_name("dsl"), b.declaration(t.Type("", dsl.ref)))
    dsl.bind(name, whole)
    query = b.add(t.Instance(b.member(b.add(t.Module("diesel")), type_name("Query"))))
    b.bind(type_name(name), b.fill(ref, t.Type(table.id, members.ref, (b.add(t.Base(query)),))))
