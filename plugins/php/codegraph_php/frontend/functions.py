"""Functions, methods and closures, with their parameters and results."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from codegraph.plugin import (
    NOTHING,
    UNKNOWN,
    Definition,
    EdgeKind,
    Ref,
    ScopeKind,
    SymbolKind,
    Trait,
    child,
    part,
    parts,
    terms,
)
from codegraph_php.frontend.docblocks import Docblock, attributes, signature
from codegraph_php.frontend.lowering import Body, Lowering
from codegraph_php.frontend.properties import declare_property, modifiers
from codegraph_php.frontend.types import declared_type, is_vague
from codegraph_php.names import CONSTRUCTOR, Space, method_name

if TYPE_CHECKING:
    from tree_sitter import Node

_INERT = {"Override", "Deprecated", "ReturnTypeWillChange", "NoDiscard", "Pure"}
_IMPLICIT = re.compile(r"__(?!construct)\w+|offset(Get|Set|Exists|Unset)|getIterator|jsonSerialize")
_FIXTURE = re.compile(r"(setUp|tearDown|assert(Pre|Post)Conditions)(BeforeClass|AfterClass)?")
_FIXTURE_MARKS = {"before", "after", "beforeclass", "afterclass"}
_PROVIDER = re.compile(r"@dataProvider\s+(\w+)\b(?![\\:])|\bDataProvider\(['\"](\w+)")


@Lowering.handles("function_definition")
def function(b: Lowering, node: Node) -> None:
    """A function is global, wherever it is declared."""
    if (at := child(node, "name")) is None:
        return
    doc, owner, b.owner_class = Docblock.above(b, node), b.owner_class, None
    definition = _define(b, node, at, SymbolKind.FUNCTION, doc, b.module)
    with b.inside(definition):
        b.offer(Space.FUNCTION, b.qualify(b.text(at)), _lower(b, node, doc, {}))
    b.owner_class = owner


@Lowering.handles("method_declaration")
def method(b: Lowering, node: Node) -> None:
    if (at := child(node, "name")) is None or (owner := b.owner_class) is None:
        b.lower_children(node)
        return
    doc, marks = Docblock.above(b, node), modifiers(b, node)
    name = method_name(b.text(at).replace("__callStatic", "__call"))
    definition = _define(b, node, at, SymbolKind.METHOD, doc, b.current)
    is_constructor = name.lower() == CONSTRUCTOR
    inherits = owner.has_bases and not is_constructor and "private" not in marks and not b.is_stub
    inherited = b.member(b.add(terms.Super(owner.ref)), name) if inherits else NOTHING
    with b.inside(definition):
        like = _provided(b, node, doc) or inherited
        owner.members.bind(name, _lower(b, node, doc, {"$this": b.add(terms.Self(owner.ref))}, like))
    definition.exported &= "private" not in marks
    may_be_suite = owner.has_bases or owner.is_trait
    applies = {
        Trait.CONSTRUCTOR: is_constructor,
        Trait.STATIC: "static" in marks,
        Trait.ABSTRACT: child(node, "body") is None,
        Trait.OVERRIDE: "Override" in definition.decorators,
        Trait.IMPLICIT: bool(_IMPLICIT.fullmatch(definition.name)),
        Trait.INERT: bool(definition.decorators) and _INERT.issuperset(definition.decorators),
        **(_test_traits(definition, doc, marks) if definition.is_test and may_be_suite else {}),
    }
    definition.traits += tuple([trait for trait, holds in applies.items() if holds])


def _test_traits(method: Definition, doc: Docblock, marks: set[str]) -> dict[Trait, bool]:
    """PHPUnit takes a method by its name, an attribute or a tag."""
    tags = {
        each.rpartition("\\")[2].lower() for each in (*method.decorators, *re.findall(r"@(\w+)", doc.text))
    }
    is_case = (method.name.startswith("test") or "test" in tags) and not marks & {"private", "protected"}
    return {
        Trait.TEST: is_case and "abstract" not in marks,
        Trait.FIXTURE: bool(_FIXTURE.fullmatch(method.name) or tags & _FIXTURE_MARKS),
    }


def _provided(b: Lowering, node: Node, doc: Docblock) -> Ref:
    """PHPUnit calls a test's data providers. Gives a function that takes what their rows hold."""
    listed, calls = child(node, "attributes"), []
    for tagged, attributed in _PROVIDER.findall(doc.text + (b.text(listed) if listed else "")):
        provider = b.member(b.named(Space.CLASS, "static"), method_name(tagged or attributed))
        call = b.add(terms.Call(b.add(terms.Possibly(provider))))
        calls.append(b.site(EdgeKind.CALLS, call, child(node, "name") or node, tagged or attributed))
    if not calls:
        return NOTHING
    rows = b.elements(b.union(*calls))
    cells = [terms.Project(rows, "index", str(n)) for n, _ in enumerate(parts(child(node, "parameters")))]
    taken = [b.declaration(terms.Parameter("", type=b.add(terms.Possibly(b.add(cell))))) for cell in cells]
    return b.declaration(terms.Function("", tuple(taken)))


@Lowering.handles("anonymous_function", "arrow_function")
def closure(b: Lowering, node: Node, expected: Ref) -> Ref:
    used = parts(part(node, "anonymous_function_use_clause"))
    names = ["$this", *(b.text(each).lstrip("& ") for each in used)]
    ref = _lower(b, node, Docblock(b, None), {name: b.variable(name) for name in names}, expected)
    b.closure(ref, node, child(node, "body"))
    return ref


def _define(
    b: Lowering, node: Node, at: Node, kind: SymbolKind, doc: Docblock, parent: Definition
) -> Definition:
    head = signature(b, node, child(node, "body"))
    return b.define(
        b.text(at), kind, node, at, parent=parent, signature=head, doc=doc.text, exported=parent.exported
    )


@contextmanager
def function_body(b: Lowering, variables: dict[str, Ref], *, sees_outer: bool = False) -> Iterator[Body]:
    """Lower code that has variables of its own, starting with these."""
    outer = b.body, b.hints, b.templates
    with b.enter(ScopeKind.FUNCTION) as scope:
        b.body, b.hints = Body([*b.body.scopes * sees_outer, scope]), {}
        for name, value in variables.items():
            b.declare(name, value)
        yield b.body
    b.body, b.hints, b.templates = outer


def _lower(b: Lowering, node: Node, doc: Docblock, variables: dict[str, Ref], like: Ref = NOTHING) -> Ref:
    """`like` gives the types that it leaves out: the method that it overrides, or what a call expects."""
    is_named, is_arrow, code = bool(child(node, "name")), node.type == "arrow_function", child(node, "body")
    marks = modifiers(b, node)
    with function_body(b, variables, sees_outer=is_arrow) as body:
        templates, decorators = doc.declare_templates(), attributes(b, node, doc if is_named else None)
        documented, prefix = doc.types("param"), "" if is_named else b.label()
        parameters = [
            _parameter(b, each, documented, prefix, like and b.add(terms.Project(like, "parameter", str(n))))
            for n, each in enumerate(parts(child(node, "parameters")))
        ]
        value = b.lower(code)
        returned = value if is_arrow else b.union(*body.returns)
        if body.yields:
            returned = b.instance("Generator", UNKNOWN, b.union(*body.yields))
        inherited = b.add(terms.Project(like, "result")) if like and is_named else NOTHING
        result = _result(b, child(node, "return_type"), doc, returned, inherited)
    term = terms.Function(
        b.owner if is_named else "",
        tuple(parameters),
        result,
        templates,
        static="static" in marks,
        abstract=code is None,
        private="private" in marks,
        returned=NOTHING if returned == result else returned,
        decorators=decorators,
    )
    return b.declaration(term)


def _result(b: Lowering, written: Node | None, doc: Docblock, returned: Ref, inherited: Ref) -> Ref:
    """The docblock's type, or else the declared one. Where both say little, the body says more."""
    type = declared_type(b, doc.types("return").get("", NOTHING), b.lower_type(written))
    if not is_vague(b, type):
        return type
    inferred = b.first(returned, inherited, returned) if inherited else returned
    return b.add(terms.Narrow(inferred, type)) if inferred and type else inferred or type or UNKNOWN


def _parameter(b: Lowering, node: Node, documented: dict[str, Ref], prefix: str, implied: Ref) -> Ref:
    at, default = child(node, "name"), child(node, "default_value")
    name, is_rest = b.text(at or node).lstrip("& "), node.type == "variadic_parameter"
    type = declared_type(b, documented.get(name, NOTHING), b.lower_type(child(node, "type")))
    term = terms.Parameter(
        name[1:],
        "" if b.is_stub else b.slot(prefix + name[1:]),
        type or (NOTHING if default and default.type != "null" else implied),
        b.lower(default),
        optional=is_rest or default is not None,
        passing=terms.Passing.REST if is_rest else terms.Passing.POSITIONAL,
        decorators=() if node.type == "property_promotion_parameter" else attributes(b, node),
    )
    ref = b.declaration(term)
    b.declare(name, b.array(ref) if is_rest else ref)
    if node.type == "property_promotion_parameter" and at and b.owner_class:
        with b.inside(b.definitions[b.current.parent or ""]):
            declare_property(b, node, node, at, type, ref)
    return ref


@Lowering.handles("property_hook")
def property_hook(b: Lowering, node: Node) -> None:
    """Its code belongs to the property."""
    with function_body(b, {"$this": b.add(terms.Instance(b.named(Space.CLASS, "static")))}):
        for each in parts(child(node, "parameters")):
            _parameter(b, each, {}, b.label(), NOTHING)
        b.field(node, "body")
