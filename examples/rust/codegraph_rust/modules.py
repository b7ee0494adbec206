"""Lowers one file: its place in the crate, and its `mod` and `use` declarations.

A file cannot tell which module it is, so the file that says `mod x;` publishes x's `super` and `crate`.
"""

import posixpath
import re

from tree_sitter import Node

from codegraph import plugin
from codegraph.plugin import NOTHING, EdgeKind, Ref, child, join_path, parts
from codegraph.plugin import terms as t
from codegraph_rust import expressions, items, macros, types
from codegraph_rust.lowering import Handlers, Lowering, Place
from codegraph_rust.names import SHARED, macro_name, type_name

_TEST_FILE = re.compile(r"(^|/)(tests|benches)(/|\.rs$)")
_NOT_IN_NAME = re.compile(r"\bsrc/|\b(lib|mod)\.rs$|\.rs$|^<rust>/(prelude)?")
_PATH = re.compile(r'path\s*=\s*"(.*?)"')
_ROOTS = ("lib.rs", "main.rs")


def extract(path: str, source: bytes) -> plugin.FileFacts:
    """The facts of a source file or stub."""
    root = plugin.parse(plugin.grammar("tree_sitter_rust"), source)
    module = _NOT_IN_NAME.sub("", path).strip("/").replace("/", ".")
    b = Lowering(path, source, module=module, is_test=bool(_TEST_FILE.search(path)))
    b.handlers = _HANDLERS
    b.problems += plugin.syntax_problems(root)
    b.module.doc = plugin.doc_text(b.text(node) for node in root.children if child(node, "inner"))
    own, shared = b.add(t.Module(path)), b.add(t.Module(SHARED))
    ranks = ("",) if posixpath.basename(path) in _ROOTS else ("", "perhaps ")
    b.crate = b.first(*[b.member(shared, f"{rank}crate of {path}") for rank in ranks], own)
    b.place = Place(own, b.first(*[b.member(shared, f"{rank}super of {path}") for rank in ranks]))
    b.module_scope.bind(type_name("super"), b.place.parent)
    b.module_scope.fallbacks.append(shared)
    b.lower_items(root)
    return b.finish()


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
    with b.inside(definition), b.enter(scope), b.at(module=ref, parent=b.place.module, inline_path=path):
        b.lower_items(body)
    reexported = tuple([b.add(t.Base(glob, t.Inheritance.EMBEDS)) for glob in scope.fallbacks])
    scope.fallbacks.append(b.add(t.Module(SHARED)))
    b.fill(ref, t.Type(definition.id, b.keep(scope), reexported))


def _module_file(b: Lowering, name: str) -> Ref:
    """The module of `mod name;`. It lies in a folder named after this file, unless this file is a root."""
    folder, file = posixpath.split(b.path)
    below = folder if file in (*_ROOTS, "mod.rs") else b.path.removesuffix(".rs")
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
        b.scope.fallbacks.append(outer)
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


def _extern_crate(b: Lowering, node: Node) -> None:
    if at := child(node, "name"):
        crate = b.crate if b.text(at) == "self" else b.add(t.Module(b.text(at)))
        b.bind(type_name(b.text(child(node, "alias") or at)), b.site(EdgeKind.IMPORTS, crate, at))


_HANDLERS: Handlers = {
    "mod_item": _module,
    "use_declaration": lambda b, node: _use(b, child(node, "argument") or node),
    "extern_crate_declaration": _extern_crate,
    **expressions.HANDLERS,
    **items.HANDLERS,
    **macros.HANDLERS,
    **types.HANDLERS,
}
