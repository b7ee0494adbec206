"""Namespaces and `using` directives. Each level of a namespace is a scope, so a nearer name wins."""

from contextlib import ExitStack
from itertools import accumulate

from tree_sitter import Node

from codegraph.plugin import EdgeKind, Ref, ScopeKind, Trait, child, part, parts
from codegraph.plugin.terms import Alias, Member, Module
from codegraph_csharp.frontend.lowering import Lowering, Owner, handles, last
from codegraph_csharp.frontend.statements import lower_statements
from codegraph_csharp.frontend.types import named, segments
from codegraph_csharp.modules import ENCLOSING, RELATIVE, halves
from codegraph_csharp.names import type_name

FORMS = ("namespace_declaration", "file_scoped_namespace_declaration")


def lower_file(b: Lowering, root: Node) -> None:
    """Lower a file. Its top-level statements belong to the module, which is then an entry point."""
    b.module_scope.fallbacks.append(b.add(Module(ENCLOSING)))
    nodes = root.named_children
    with b.within(b.type, nodes):
        for node in nodes:
            if node.type != "global_statement":
                b.lower(node)
    if statements := [each for node in nodes if node.type == "global_statement" for each in parts(node)]:
        b.module.traits += (Trait.ENTRY,)
        with b.enter(ScopeKind.FUNCTION):
            b.declare("args", b.instance("__array", b.instance("String")))
            lower_statements(b, statements)


@handles(*FORMS)
def _namespace(b: Lowering, node: Node) -> None:
    outer, name = b.namespace, child(node, "name")
    body = [each for each in (child(node, "body") or node).named_children if each != name]
    with ExitStack() as levels:
        for segment in segments(name) if name else ():
            b.open_package(b.namespace)
            b.namespace = f"{b.namespace}.{b.spelling(segment)}".lstrip(".")
            scope = levels.enter_context(b.enter(ScopeKind.BLOCK))
            seen = [b.namespace] if b.is_stub else [ENCLOSING + b.namespace, *halves(b.namespace)[1:]]
            scope.fallbacks += [b.add(Module(each)) for each in seen]
        with b.within(Owner(b.namespace, b.scope), body):
            for each in body:
                b.lower(each)
    b.namespace = outer


@handles("using_directive")
def _using(b: Lowering, node: Node) -> None:
    alias, target = child(node, "name"), last(node)
    if target is None:
        return
    scope = b.compilation_scope() if part(node, "global") else b.scope
    if alias is not None and alias != target:
        is_name = target.type in ("identifier", "qualified_name") and "<" not in b.text(target)
        meant = _imported(b, target) if is_name else b.add(Alias("", b.lower_type(target)))
        scope.bind(b.spelling(alias), meant)
        scope.bind(type_name(b.spelling(alias)), meant)
    elif part(node, "static"):
        scope.fallbacks.append(_imported(b, target))
    else:
        name = ".".join(map(b.spelling, segments(target)))
        *own, whole = [b.add(Module(each)) for each in halves(name)]
        relative = [b.add(Module(f"{RELATIVE}{outer}.{name}")) for outer in _enclosing(b) if outer]
        scope.fallbacks += [*own, b.site(EdgeKind.IMPORTS, b.first(*relative, whole), target)]


def _imported(b: Lowering, target: Node) -> Ref:
    """What a directive names. The directives beside it have no bearing on that."""
    first = b.spelling(segments(target)[0])
    nearer = [b.add(Member(b.add(Module(ENCLOSING + outer)), type_name(first))) for outer in _enclosing(b)]
    term, _, at = named(b, target, head=b.first(*nearer, b.add(Module(first))))
    return b.site(EdgeKind.IMPORTS, term, at)


def _enclosing(b: Lowering) -> list[str]:
    return ["", *accumulate(filter(None, b.namespace.split(".")), "{}.{}".format)][::-1]


@handles("preproc_else")
def _skipped(b: Lowering, node: Node) -> None:
    """A branch of `#if` that could not be parsed beside the first may still mention names."""
    b.note_string(node)


@handles("ERROR")
def _broken(b: Lowering, node: Node) -> None:
    """Loose names in broken code may be declarations, so they are not uses."""
    for each in node.named_children:
        if each.named_child_count:
            b.lower(each)


@handles("comment", "documentation_comment", "extern_alias_directive", "goto_statement", "ignored_directive")
@handles(*[f"preproc_{each}" for each in ("if", "define", "undef", "pragma", "region", "endregion")])
def _nothing(b: Lowering, node: Node) -> None:
    """A form that uses nothing."""
