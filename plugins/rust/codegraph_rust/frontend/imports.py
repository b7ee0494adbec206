"""`mod`, `use` and `extern crate`."""

import posixpath
import re

from tree_sitter import Node

from codegraph import plugin
from codegraph.plugin import NOTHING, EdgeKind, Ref, child, join_path, parts
from codegraph.plugin import terms as t
from codegraph_rust.frontend.lowering import Lowering, handles
from codegraph_rust.names import ROOTS, SHARED, VARIANTS, macro_name, type_name

_PATH = re.compile(r'path\s*=\s*"(.*?)"')


@handles("mod_item")
def _module(b: Lowering, node: Node) -> None:
    """An inline module is a type, whose members are its items. It sees no name around it."""
    at, body = child(node, "name") or node, child(node, "body")
    if body is None:
        b.bind(type_name(b.text(at)), b.site(EdgeKind.IMPORTS, _module_file(b, b.text(at)), at))
        return
    definition, ref = b.symbol(plugin.SymbolKind.NAMESPACE, node), b.reserve()
    scope, path = plugin.OpenScope(plugin.ScopeKind.MODULE, None), join_path(b.place.inline_path, b.text(at))
    b.bind(type_name(definition.name), ref)
    scope.bind(type_name("super"), b.place.module)
    place = b.at(module=ref, parent=b.place.module, inline_path=path, conditions=())
    with b.inside(definition), b.enter(scope), place:
        b.lower_items(body)
    reexported = tuple([b.add(t.Base(glob, t.Inheritance.EMBEDS)) for glob in scope.fallbacks])
    scope.fallbacks.append(b.add(t.Module(SHARED)))
    b.fill(ref, t.Type(definition.id, b.keep(scope), reexported))


def _module_file(b: Lowering, name: str) -> Ref:
    """The module of `mod name;`. It lies in a folder named after this file, unless this file is a root."""
    folder, file = posixpath.split(b.path)
    below = folder if file in (*ROOTS, "mod.rs") else b.path.removesuffix(".rs")
    files: dict[str, str] = {}
    for rank, home in (("", below), ("perhaps ", folder)):
        for ending in (".rs", "/mod.rs"):
            files.setdefault(join_path(home, join_path(b.place.inline_path, name + ending)), rank)
    if written := _PATH.search("\n".join(b.attributes)):
        home = join_path(below, b.place.inline_path) if b.place.inline_path else folder
        files = {join_path(home, written[1]): ""}
    for path, rank in files.items():
        b.share(SHARED, f"{rank}super of {path}", b.place.module)
        b.share(SHARED, f"{rank}crate of {path}", b.crate)
    return b.add(t.Module("\n".join(files)))


@handles("use_declaration")
def _use_declaration(b: Lowering, node: Node) -> None:
    _use(b, child(node, "argument") or node)


def _use(b: Lowering, node: Node, outer: Ref = NOTHING, outer_name: str = "") -> None:
    """Lower one tree of a `use`, below the module `outer`."""
    listed, alias, is_glob = child(node, "list"), child(node, "alias"), node.type == "use_wildcard"
    if node.type == "use_list":
        listed = node
    if is_glob:
        segments = _segments(next(iter(parts(node)), None))
    else:
        segments = _segments(child(node, "path") if listed or alias else node)
    last = None if listed or is_glob or not segments else segments.pop()
    for segment in segments:
        outer, outer_name = b.segment(outer, b.text(segment)), b.text(segment)
    if segments:
        b.site(EdgeKind.IMPORTS, outer, segments[-1])
    for inner in parts(listed):
        _use(b, inner, outer, outer_name)
    if is_glob:
        b.take_all(b.first(b.member(outer, VARIANTS), outer) if outer_name[:1].isupper() else outer)
    elif last and outer and b.text(last) == "self":
        b.bind(type_name(b.text(alias) if alias else outer_name), outer)
    elif last:
        _import(b, outer, outer_name, last, b.text(alias or last))


def _segments(path: Node | None) -> list[Node]:
    return [*_segments(child(path, "path")), child(path, "name") or path] if path else []


def _import(b: Lowering, outer: Ref, outer_name: str, at: Node, local: str) -> None:
    """Bind a name in every namespace, since only its module knows in which it exists."""
    name = b.text(at)
    if not outer:
        term = b.first(b.segment(outer, name), b.member(b.add(t.Module(SHARED)), macro_name(name)))
        b.bind(type_name(local), b.site(EdgeKind.IMPORTS, term, at))
        return
    terms = {space(local): b.member(outer, space(name)) for space in (type_name, macro_name, str)}
    b.site(EdgeKind.IMPORTS, b.first(*terms.values()), at)
    if local == outer_name:
        # In `use log::log`, the name must go on meaning the module.
        del terms[type_name(local)]
    for spelled, term in terms.items():
        b.bind(spelled, term)


@handles("extern_crate_declaration")
def _extern_crate(b: Lowering, node: Node) -> None:
    if at := child(node, "name"):
        crate = b.crate if b.text(at) == "self" else b.add(t.Module(b.text(at)))
        b.bind(type_name(b.text(child(node, "alias") or at)), b.site(EdgeKind.IMPORTS, crate, at))
