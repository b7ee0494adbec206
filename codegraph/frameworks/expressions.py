"""Traced terms, as framework rules see them."""

from __future__ import annotations

import functools
import os
import re
import string
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from codegraph.frameworks import matching, tracing
from codegraph.frameworks.tracing import Node, Tracer
from codegraph.ids import symbol_id
from codegraph.limits import MAX_TEXT_CHARACTERS, MAX_TRACED_TERMS
from codegraph.plugin import terms
from codegraph.plugin.findings import Datum, Passed, Template, merged
from codegraph.plugin.framework import Expression, Use
from codegraph.resolve.engine import values as v
from codegraph.resolve.engine.unit import Decl
from codegraph.resolve.infer import modules, mro, signatures

_WORD_CHARACTERS = string.ascii_letters + string.digits


class Context(NamedTuple):
    """A tracer, and the way to make an inline function a symbol. That gives its id, or "" if it cannot.

    `passed` are the calls through which a rule has gone back to get here.
    """

    tracer: Tracer
    name_inline: Callable[[Decl[terms.Function], str], str]
    passed: frozenset[Node] = frozenset()


class Traced(Expression):
    """Any of some terms."""

    def __init__(self, context: Context, nodes: Sequence[Node] = ()) -> None:
        self._context, self._tracer, self.nodes = context, context.tracer, nodes
        self._found: list[Node] | None = None

    def __bool__(self) -> bool:
        return bool(self._origins)

    @property
    def template(self) -> Template:
        texts = v.distinct([self._text_of(origin) for origin in self._origins])
        return _shared_start(texts) if len(texts) > 1 else next(iter(texts), ())

    @property
    def is_text(self) -> bool:
        return any(
            type(term) is terms.Concat or (type(term) is terms.Literal and term.text is not None)
            for term in self._terms
        ) or bool(self._text_reader())

    @property
    def items(self) -> list[Expression]:
        found: list[Expression] = []
        seen: set[Node] = set()
        pending = list(self.nodes[::-1])
        while pending and len(seen) < MAX_TRACED_TERMS:
            node = pending.pop()
            is_spread = type(node.decl.term) is terms.Project and node.decl.term.key == terms.EVERY
            if is_spread and (spread := self._tracer.sources(node)):
                pending += reversed([item for item in spread if item not in seen])
                seen.update(spread)
                continue
            origins = self._tracer.origins(node)
            if not any(map(_is_list, origins)):
                found += [self._of(node)] if origins else []
                continue
            for whole in reversed([whole for whole in origins if whole not in seen]):
                seen.add(whole)
                pending += map(whole.part, whole.decl.term.items[::-1]) if _is_list(whole) else [whole]
        return found

    def field(self, name: str) -> Expression:
        return self._of(*[member for owner in self._origins for member in self._tracer.member(owner, name)])

    @property
    def fields(self) -> list[str]:
        owners = [value.decl for value in self._values if isinstance(value, v.Object | v.Class)]
        program = self._tracer.program
        return [
            name
            for decl in owners
            if not decl.unit.stub
            for name in signatures.all_member_names(program, decl)
        ]

    @property
    def name(self) -> str:
        for term in self._terms:
            if type(term) is terms.Parameter:
                return term.name
            if isinstance(term, terms.Function | terms.Type):
                return term.symbol.partition("(")[0].partition("#")[0].rpartition(".")[2]
        members = [terms.plain(term.name) for term in self._terms if type(term) is terms.Member]
        return self.external.rpartition(".")[2] or next(iter(members), "")

    @property
    def external(self) -> str:
        for node in self.nodes:
            found, language = self._tracer.resolve_term(node), node.decl.unit.language
            for name in matching.names_of(self._tracer.program, language, found):
                return name
            for value in found.values:
                if type(value) is v.Object and value.decl.unit.stub:
                    return signatures.external_name(value.decl)
        return ""

    @property
    def is_function(self) -> bool:
        return any(type(term) is terms.Function for term in self._terms)

    @property
    def is_class(self) -> bool:
        return any(type(term) is terms.Type and bool(term.symbol) for term in self._terms)

    @property
    def is_interface(self) -> bool:
        return any(type(term) is terms.Type and term.interface for term in self._terms)

    @property
    def is_abstract(self) -> bool:
        return any(type(term) is terms.Type and (term.interface or term.abstract) for term in self._terms)

    def is_a(self, *names: str) -> bool:
        return any(
            name in names
            for node in (*self.nodes, *self._origins)
            for name in matching.type_names(
                self._tracer.program, node.decl.unit.language, self._tracer.values(node)
            )
        )

    @property
    def made_by(self) -> Use | None:
        calls = [node for node in self._nearest if type(node.decl.term) is terms.Call]
        return self._maker(calls[0]) if calls else None

    @property
    def decorators(self) -> list[Use]:
        return [
            TracedUse(self._context, node.part(ref))
            for node in self._origins[:1]
            for ref in getattr(node.decl.term, "decorators", ())
        ]

    @property
    def parameters(self) -> list[Expression]:
        functions = [node for node in self._origins if type(node.decl.term) is terms.Function]
        return [
            _OwnParameter(self._context, [Node(node.decl.unit.decl(ref))])
            for node in functions[:1]
            for ref in node.decl.term.parameters
        ]

    @property
    def returned(self) -> Expression:
        functions = [node for node in self._origins if type(node.decl.term) is terms.Function]
        return self._of(*[node.part(node.decl.term.returned or node.decl.term.result) for node in functions])

    @property
    def default(self) -> Expression:
        return self._of(
            *[n.part(n.decl.term.default) for n in self.nodes if type(n.decl.term) is terms.Parameter]
        )

    @property
    def type(self) -> Expression:
        declared = [n.part(n.decl.term.type) for n in self.nodes if isinstance(n.decl.term, terms.Parameter)]
        return self._of(
            *[n.part(n.decl.term.type) for n in declared if isinstance(n.decl.term, terms.Instance)]
        )

    @property
    def owner(self) -> Expression:
        for node in self._origins:
            if type(node.decl.term) is terms.Function:
                owner = node.decl.term.symbol.partition("(")[0].rpartition(".")[0]
                if owner and (ref := tracing.outline(self._tracer.program, node.decl.unit).types.get(owner)):
                    return self._of(node.part(ref))
        return self._of()

    @property
    def bases(self) -> list[Expression]:
        types = [node.decl for node in self._origins if type(node.decl.term) is terms.Type]
        bases = [base.value for decl in types for base in mro.direct_bases(self._tracer.program, decl)]
        return [
            self._of(Node(base.decl)) for base in bases if type(base) is v.Object and not base.decl.unit.stub
        ]

    def datum(self, label: str = "") -> Datum:
        objects = v.distinct([self._tracer.object_at(node.decl) for node in self._origins])
        return Datum(objects, self.template, self._actor(label))

    def _of(self, *nodes: Node) -> Traced:
        return Traced(self._context, nodes)

    def _maker(self, call: Node) -> TracedUse:
        return TracedUse(self._context._replace(passed=self._context.passed | {call}), call)

    @property
    def _origins(self) -> list[Node]:
        if self._found is None:
            self._found = [origin for node in self.nodes for origin in self._origins_of(node)]
        return self._found

    def _origins_of(self, node: Node) -> Sequence[Node]:
        return self._tracer.origins(node)

    @property
    def _nearest(self) -> list[Node]:
        """After `x = x.next()`, a value is made from itself. So no call is gone back through twice."""
        origins = [origin for node in self.nodes for origin in self._tracer.origins(node, enter_calls=False)]
        return [origin for origin in origins if origin not in self._context.passed]

    @property
    def _terms(self) -> list[Any]:
        return [node.decl.term for node in self._origins]

    @property
    def _values(self) -> list[v.Value]:
        return [value for node in self._origins for value in self._tracer.values(node)]

    def _text_of(self, origin: Node) -> Template:
        known = self._tracer.texts
        if origin not in known:
            # A string may be built from itself.
            known[origin] = (None,)
            text = merged(self._parts(origin))
            if sum(len(part) if isinstance(part, str) else 1 for part in text) <= MAX_TEXT_CHARACTERS:
                known[origin] = text
        return known[origin]

    def _parts(self, origin: Node) -> Iterator[str | Passed | None]:
        if type(origin.decl.term) is terms.Concat:
            pending = [origin]
            while pending:
                if type((node := pending.pop()).decl.term) is terms.Concat:
                    pending += map(node.part, node.decl.term.parts[::-1])
                else:
                    yield from self._of(node).template or (None,)
        elif type(origin.decl.term) is terms.Literal:
            yield origin.decl.term.text
        elif reader := self._of(origin)._text_reader():
            yield from reader()
        else:
            identity = self._tracer.object_at(origin.decl)
            yield identity if isinstance(identity, Passed) else None

    def _text_reader(self) -> Callable[[], Template] | None:
        for node in self._origins[:1]:
            use = TracedUse(self._context, node) if type(node.decl.term) is terms.Call else None
            read = use and matching.watchlist(self._tracer.program, node.decl.unit.language).texts.get(
                use.name
            )
            if use is not None and read:
                return functools.partial(read, use)
        return None

    def _actor(self, label: str) -> str:
        for node in self._nearest:
            term = node.decl.term
            if isinstance(term, terms.Function | terms.Type) and term.symbol:
                return symbol_id(node.decl.unit.path, term.symbol)
            if type(term) is terms.Function and label and (id := self._context.name_inline(node.decl, label)):
                return id
            if type(term) is terms.Call:
                # What a factory gives is known by the factory, or by our class if that inherits it.
                use = self._maker(node)
                maker = use.receiver if use.receiver.is_class and use.callee.external else use.callee
                return self._holder(node) or (maker._actor("") if isinstance(maker, Traced) else "")
        return self.external if self and not self.is_text else ""

    def _holder(self, call: Node) -> str:
        """The variable that names a wrapped anonymous function, as in `list = wrap(() => ...)`."""
        given = [call.part(ref).decl.term for ref in call.decl.term.arguments]
        if not any(type(term) is terms.Function and not term.symbol for term in given):
            return ""
        targets = [
            referent.target for node in self.nodes for referent in self._tracer.resolve_term(node).referents
        ]
        return next((self._tracer.identity(each) for each in targets if isinstance(each, Decl)), "")


def _is_list(node: Node) -> bool:
    return isinstance(node.decl.term, terms.Collection | terms.Tuple)


def _shared_start(texts: Sequence[Template]) -> Template:
    """The whole words with which all of several texts start, such as a query before its optional clauses."""
    starts = [text[0] if text and isinstance(text[0], str) else "" for text in texts]
    shared = os.path.commonprefix(starts)  # noqa: RUF071 (these are no paths)
    following = "".join([start[len(shared) :][:1] for start in starts])
    if following.isspace():
        shared += " "
    elif re.search(r"\w", following):
        shared = shared.rstrip(_WORD_CHARACTERS)
    return (shared, None) if shared.strip() else (None,)


class TracedUse(Use):
    """The call, or other term, at a node."""

    def __init__(self, context: Context, node: Node, name: str = "", tentative: bool = False) -> None:
        self._context, self._node = context, node
        term = node.decl.term
        self._call = term if type(term) is terms.Call else terms.Call(node.decl.ref)
        self.name = name or self._resolved_name()
        self.tentative = tentative

    @property
    def file(self) -> str:
        return self._node.decl.unit.path

    @property
    def callee(self) -> Expression:
        return self._at(self._call.callee)

    @property
    def receiver(self) -> Expression:
        term = self._node.decl.unit.terms[self._call.callee]
        return self._at(term.base if type(term) is terms.Member else terms.NOTHING)

    @property
    def arguments(self) -> list[Expression]:
        return [self._at(ref) for keyword, ref in self._keyed if keyword in ("", "*")]

    def argument(self, position: int | None, *keywords: str) -> Expression:
        unnamed = []
        for keyword, ref in self._keyed:
            if keyword and ref and keyword in keywords:
                return self._at(ref)
            # A spread fills a position, whatever it turns out to hold.
            if keyword in ("", "*"):
                unnamed.append(ref)
        is_given = position is not None and -len(unnamed) <= position < len(unnamed)
        return self._at(unnamed[position or 0] if is_given else terms.NOTHING)

    @property
    def result(self) -> Expression:
        return _Result(self._context, [self._node])

    @property
    def returned(self) -> Expression:
        is_call = type(self._node.decl.term) is terms.Call
        return Traced(self._context, self._context.tracer.sources(self._node) if is_call else [])

    @property
    def sequels(self) -> list[Use]:
        table = self._node.decl.unit.terms
        following = tracing.following(self._context.tracer.program, self._node.decl.unit)
        refs = [self._node.decl.ref]
        for ref in refs:
            refs += [later for later in following.get(ref, ()) if later not in refs]
        calls = [self._node.part(ref) for ref in refs[1:] if type(table[ref]) is terms.Call]
        return [TracedUse(self._context, call) for call in calls]

    @property
    def subject(self) -> Expression:
        decl = self._node.decl
        return self._at(
            tracing.outline(self._context.tracer.program, decl.unit).subjects.get(decl.ref, terms.NOTHING)
        )

    def module(self, specifier: str) -> Expression:
        program, unit = self._context.tracer.program, self._node.decl.unit
        module = modules.imported(program, unit, specifier)
        return (
            _TracedModule(self._context, module) if type(module) is v.ModuleValue else self._at(terms.NOTHING)
        )

    @property
    def _keyed(self) -> list[tuple[str, terms.Ref]]:
        keywords = self._call.keywords or ("",) * len(self._call.arguments)
        return list(zip(keywords, self._call.arguments, strict=True))

    def _at(self, ref: terms.Ref) -> Traced:
        return Traced(self._context, [self._node.part(ref)] if ref else [])

    def _resolved_name(self) -> str:
        tracer, callee = self._context.tracer, self._node.part(self._call.callee)
        return next(
            matching.names_of(tracer.program, callee.decl.unit.language, tracer.resolve_term(callee)), ""
        )


class _Result(Traced):
    """What a call gives. As an object it is the call's own, even if the call gives back its receiver."""

    def _origins_of(self, node: Node) -> Sequence[Node]:
        return [node] if self._tracer.is_fluent(node) else self._tracer.origins(node)


class _OwnParameter(Traced):
    """A parameter as the framework fills it, whatever the repository's own callers pass."""

    def datum(self, label: str = "") -> Datum:
        return Datum(
            tuple([each.name if isinstance(each, Passed) else each for each in super().datum().objects])
        )


class _TracedModule(Traced):
    """A module that no term names."""

    def __init__(self, context: Context, module: v.ModuleValue) -> None:
        super().__init__(context)
        self._module = module

    def __bool__(self) -> bool:
        return True

    def field(self, name: str) -> Expression:
        return self._of(*map(Node, modules.member(self._tracer.program, self._module, name).bindings))
