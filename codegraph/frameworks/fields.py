"""Texts and models, followed along each branch and through the fields of the very object at hand.

Plain tracing takes `self.path` to be anything that is ever stored in that field. That would let a shared
wrapper reach every URL, and a generic repository every table. Here the object is followed instead: to the
literal or the construction that makes it or, if it is a parameter or `self`, to a `Passed` with steps.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from itertools import product
from math import prod
from typing import TypeAlias

from msgspec.structs import replace

from codegraph.frameworks import classes, texts
from codegraph.frameworks.constructors import constructor_calls
from codegraph.frameworks.parameters import SELF
from codegraph.frameworks.texts import UNKNOWN, CallReader
from codegraph.frameworks.tracing import Node, Tracer
from codegraph.ids import symbol_id
from codegraph.limits import MAX_FIELD_STEPS, MAX_TEXT_CHOICES, MAX_TRACED_TERMS
from codegraph.plugin import terms
from codegraph.plugin.findings import Passed, Template, merged
from codegraph.resolve.engine import values as v
from codegraph.resolve.engine.program import Program
from codegraph.resolve.infer import generics, mro, signatures

RESULT, MODEL = "()", "<model>"
"""The steps that are not a field's name."""

Steps: TypeAlias = tuple[str, ...]


class _MemberTracer(Tracer):
    """Stops at a member, and at a call of an abstract method, since the object decides what those give."""

    def sources(self, node: Node, *, enter_calls: bool = True) -> list[Node]:
        term = node.decl.term
        if type(term) is terms.Self:
            return [value for owner, value in node.given if owner is node.decl.unit.decl(term.owner)][:1]
        is_field = type(term) is terms.Member and not self._is_module(node.part(term.base))
        return (
            [] if is_field or self.is_abstract_call(node) else super().sources(node, enter_calls=enter_calls)
        )

    def is_abstract_call(self, node: Node) -> bool:
        functions = self.functions(node) if type(node.decl.term) is terms.Call else []
        return bool(functions) and all(each.decl.term.abstract for each in functions)

    def _is_module(self, node: Node) -> bool:
        return any(type(value) is v.ModuleValue for value in self.values(node))


def field_texts(
    tracer: Tracer, reader: CallReader, owner: str, nodes: Iterable[Node], steps: Steps
) -> list[Template]:
    """`FieldTracer.texts`, worked out once for a file unless it depends on the symbol around the site."""
    key = tuple(nodes), steps
    if (found := tracer.field_texts.get(key)) is None:
        fields = FieldTracer(tracer, reader, owner)
        found = fields.texts(*key)
        if not fields.used_owner:
            tracer.field_texts[key] = found
    return list(found)


class FieldTracer:
    """Reads the expressions of one site. `owner` is the symbol around it, whose `self` is its callers'."""

    def __init__(self, tracer: Tracer, reader: CallReader, owner: str) -> None:
        self._tracer, self._reader, self._owner = _MemberTracer(tracer.home, tracer.frames), reader, owner
        self.used_owner = False
        self._built_texts = tracer.built_texts
        self._known: dict[tuple[Node, Steps], list[Template]] = {}

    def texts(self, nodes: Iterable[Node], steps: Steps = ()) -> list[Template]:
        """Each text that lies at the end of these steps. An absent field gives none."""
        found = list(dict.fromkeys([text for node in nodes for text in self._of(node, steps)]))
        return found if len(found) <= MAX_TEXT_CHOICES else [texts.common(found)]

    def _of(self, node: Node, steps: Steps) -> list[Template]:
        if (node, steps) not in self._known:
            # A value may be built from itself.
            self._known[node, steps] = [UNKNOWN]
            is_short = len(steps) <= MAX_FIELD_STEPS and not _goes_round(steps)
            if is_short and len(self._known) < MAX_TRACED_TERMS:
                self._known[node, steps] = self._search(node, steps)
        return self._known[node, steps]

    def _search(self, node: Node, steps: Steps) -> list[Template]:
        if steps == (MODEL,) and (instances := self._classes(node, v.Object)):
            return instances
        if steps[-1:] == (MODEL,) and _is_plain_data(self._tracer.program, self._tracer.values(node)):
            return [UNKNOWN]
        found = [text for origin in self._tracer.origins(node) for text in self._at(origin, steps)]
        if not steps or steps[0] == RESULT or not all(map(_is_open, found)):
            return found
        if steps == (MODEL,):
            return found if any(map(any, found)) else self._named_model(node) or found
        # The object is not seen being made, but its type may settle the field.
        declared = self._members(node, self._tracer.member(node, steps[0]), steps[1:])
        if not any(map(any, found)) or (declared and all(map(_is_constant, declared))):
            return declared or found
        return [_with_fallback(text, texts.common(declared)) for text in found]

    def _at(self, origin: Node, steps: Steps) -> list[Template]:
        term = origin.decl.term
        if type(term) is terms.Member:
            return self._of(origin.part(term.base), (term.name, *steps))
        if self._tracer.is_abstract_call(origin):
            return self._of(origin.part(term.callee), (RESULT, *steps))
        if isinstance(term, terms.Self | terms.Super):
            return [self._own(origin, steps)]
        if isinstance(passed := self._tracer.object_at(origin.decl), Passed):
            return [(replace(passed, steps=steps),)]
        if not steps:
            return self.texts(self._rest_parameters(origin)) or self._text(origin)
        if steps[0] == MODEL:
            made = type(term) is terms.Call and type(origin.part(term.callee).decl.term) is terms.Member
            return self._classes(origin, v.Class) or (self._made_by(origin) if made else [UNKNOWN])
        if steps[0] != RESULT:
            return self._field(origin, steps[0], steps[1:])
        if type(term) is not terms.Function:
            return [UNKNOWN]
        unknown = tuple([(each, origin.part(terms.UNKNOWN)) for each in signatures.parameters(origin.decl)])
        body = origin.decl.unit.decl(term.returned or term.result)
        return self._of(Node(body, unknown + origin.given, origin.depth), steps[1:])

    def _rest_parameters(self, item: Node) -> list[Node]:
        """The parameter whose arguments a loop or a spread goes through: `*urls` in `for url in urls`."""
        term = item.decl.term
        is_each = type(term) is terms.Project and term.key in ("", terms.EVERY)
        wholes = self._tracer.origins(item.part(term.base)) if is_each else []
        return [each for each in wholes if getattr(each.decl.term, "passing", None) is terms.Passing.REST]

    def _text(self, origin: Node) -> list[Template]:
        if type(origin.decl.term) is terms.Literal:
            return [(origin.decl.term.text,)]
        if type(origin.decl.term) is not terms.Concat:
            return [self._built(origin)]
        parts = [self.texts([node]) or [UNKNOWN] for node in texts.concatenated(origin)]
        parts = [[UNKNOWN] if UNKNOWN in choices else choices for choices in parts]
        if prod(map(len, parts)) > MAX_TEXT_CHOICES:
            parts = [[texts.common(choices)] for choices in parts]
        return [texts.within_limit(merged(p for text in chosen for p in text)) for chosen in product(*parts)]

    def _built(self, call: Node) -> Template:
        """What a call builds. Its rule's own tracer may come back to it, as in `url = url.replace()`."""
        key = self._owner, call
        if key not in self._built_texts:
            self._built_texts[key] = UNKNOWN
            if read := self._reader(call):
                self._built_texts[key] = read()
        return self._built_texts[key]

    def _field(self, origin: Node, name: str, rest: Steps) -> list[Template]:
        """A field of an object that is made here: by a constructor, by a keyword, or in a literal."""
        term, tracer = origin.decl.term, self._tracer
        if given := self._given_for(origin, terms.plain(name)):
            return self._of(origin.part(given), rest)
        literal = origin.part(term.type).decl if type(term) is terms.Instance else None
        if literal is None or type(literal.term) is not terms.Type or literal.term.symbol:
            made = origin
            if type(term) is terms.Call and self._classes(origin, v.Object):
                made = Node(origin.decl, constructor_calls(tracer, origin)[-1].given, origin.depth)
            members = tracer.member(made, name)
            return self._members(origin, members, rest) if members else [UNKNOWN]
        if own := tracer.program.bindings(literal.unit.decl(literal.term.members), name):
            return self._members(origin, [Node(decl, origin.given, origin.depth) for decl in own], rest)
        bases = [literal.unit.terms[ref] for ref in literal.term.bases]
        spreads = [origin.part(base.value) for base in bases if base.mode is terms.Inheritance.EMBEDS]
        return self.texts(spreads, (name, *rest))

    def _given_for(self, origin: Node, field: str) -> terms.Ref:
        """The argument for a field of a record, whose constructor is generated or is none."""
        call = origin.decl.term
        if type(call) is not terms.Call or not (call.construct or self._classes(origin, v.Object)):
            return terms.NOTHING
        functions = self._tracer.functions(origin)
        if any(function.decl.term.symbol for function in functions):
            return terms.NOTHING
        named = dict(zip(call.keywords, call.arguments, strict=False))
        for function in functions[:1]:
            takers = signatures.match(call, function).takers
            named |= {taker.term.name: call.arguments[n] for n, taker in takers.items()}
        return named.get(field, terms.NOTHING)

    def _members(self, owner: Node, members: list[Node], rest: Steps) -> list[Template]:
        """What some members of an object hold, with `self` bound to it. A property holds its result."""
        types = [value.decl for value in self._tracer.values(owner) if type(value) is v.Object]
        ancestors = [each.value for decl in types for each in mro.ancestors(self._tracer.program, decl)]
        bound = tuple([(each.decl, owner) for each in ancestors if type(each) is v.Object])
        found: list[Template] = []
        for member in members:
            steps = (RESULT, *rest) if getattr(member.decl.term, "getter", False) else rest
            if not getattr(member.decl.term, "abstract", False):
                found += self._of(Node(member.decl, bound + member.given, member.depth), steps)
        return found

    def _own(self, origin: Node, steps: Steps) -> Template:
        """A part of the object on which the method around the site is called."""
        unit, self.used_owner = origin.decl.unit, True
        owner = symbol_id(unit.path, getattr(unit.terms[origin.decl.term.owner], "symbol", ""))
        method = re.match(rf"{re.escape(owner)}\.([^.(]+)(?:\(.*?\))?", self._owner)
        is_method = method and method[1] not in map(terms.plain, unit.rules.constructors)
        return (Passed(method[0], SELF, steps),) if method and is_method and steps else UNKNOWN

    def _classes(self, node: Node, kind: type[v.Object | v.Class]) -> list[Template]:
        """The repository's classes among a term's values. For objects, those of their type arguments too."""
        values = self._tracer.values(node)
        every = values if kind is v.Class else (*values, *generics.nested(values))
        found = [decl for value in every for decl in classes.among((value,), kind)]
        return [(self._tracer.identity(decl),) for decl in dict.fromkeys(found)]

    def _made_by(self, call: Node) -> list[Template]:
        """The class in `self.model(...)`, or that of `self` in `self.filter(...)`."""
        callee = call.part(call.decl.term.callee)
        is_own = any(
            type(each) is v.TypeVariable and type(each.decl.term) is terms.Type
            for each in self._tracer.values(call)
        )
        found = self._of(callee.part(callee.decl.term.base) if is_own else callee, (MODEL,))
        return found if any(map(any, found)) else [UNKNOWN]

    def _named_model(self, node: Node) -> list[Template]:
        """The class of a column, or the variable that holds an object of an outside library."""
        term = node.decl.term
        if type(term) is terms.Member and (owners := self._classes(node.part(term.base), v.Class)):
            return owners
        is_top_level = "." not in getattr(term, "symbol", ".")
        named = (*[node.decl] * is_top_level, *self._tracer.resolve_term(node).bindings)
        variables = [each for each in dict.fromkeys(named) if type(each.term) is terms.Variable]
        if ids := [(self._tracer.identity(each),) for each in variables if getattr(each.term, "symbol", "")]:
            return list(ids)
        return self._named_model(node.part(term.base)) if type(term) is terms.Member else []


def _goes_round(steps: Steps) -> bool:
    """Whether steps come back to their first field, as in `runner.connection.runner`."""
    return len(steps) > 2 and steps[0] != RESULT and steps[0] in steps[2:]


def _is_plain_data(program: Program, values: v.Values) -> bool:
    """Whether values are strings, numbers and the like. No caller can then supply a model in their place."""
    return v.has_known(values) and all(
        v.is_null(each) or (type(each) is v.Object and _is_scalar(program, each.decl)) for each in values
    )


def _is_scalar(program: Program, decl: v.TypeDecl) -> bool:
    unit, rules = decl.unit, decl.unit.rules
    is_built_in = unit.stub and unit.facts.module in ("", rules.prelude)
    holds_anything = decl.term.symbol in map(terms.plain, (rules.root_type, rules.function_type))
    is_concrete = not (holds_anything or decl.term.type_parameters or decl.term.interface)
    return is_built_in and is_concrete and bool(mro.member_names(program, decl))


def _is_open(text: Template) -> bool:
    return not any(isinstance(part, str) for part in text)


def _is_constant(text: Template) -> bool:
    return any(isinstance(part, str) and part for part in text)


def _with_fallback(text: Template, declared: Template) -> Template:
    own = text[0] if len(text) == 1 else None
    is_own = type(own) is Passed and own.position == SELF and not own.otherwise
    return (replace(own, otherwise=declared),) if is_own and type(own) is Passed and any(declared) else text
