"""Traced terms, as framework rules see them."""

from __future__ import annotations

import functools
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

from msgspec.structs import replace

from codegraph.frameworks import matching, texts, tracing
from codegraph.frameworks.constructors import constructor_calls
from codegraph.frameworks.fields import MODEL, FieldTracer, Steps
from codegraph.frameworks.tracing import Node, Tracer
from codegraph.ids import symbol_id
from codegraph.limits import MAX_TRACED_TERMS
from codegraph.plugin import terms
from codegraph.plugin.findings import Datum, Passed, Template
from codegraph.plugin.framework import Expression, Use
from codegraph.plugin.language import File
from codegraph.resolve.engine import values as v
from codegraph.resolve.engine.program import Program
from codegraph.resolve.engine.unit import Decl
from codegraph.resolve.infer import generics, modules, mro, signatures

_T = TypeVar("_T")


class Context(NamedTuple):
    """What the expressions of one site share."""

    tracer: Tracer
    owner: str = ""
    """The id of the symbol around the site."""
    name_inline: Callable[[Decl[terms.Function], str], str] = lambda function, label: ""
    """Makes an inline function a symbol, and gives its id; "" if it cannot."""
    passed: frozenset[Node] = frozenset()
    """The calls through which a rule has gone back to get here."""

    def text_reader(self, node: Node) -> Callable[[], Template] | None:
        """The way to read a call that a framework knows to build a string."""
        if type(node.decl.term) is not terms.Call:
            return None
        use = TracedUse(self, node)
        read = matching.watchlist(self.tracer.program, node.decl.unit.language).texts.get(use.name)
        return functools.partial(read, use) if read else None


class Traced(Expression):
    """Any of some terms."""

    def __init__(self, context: Context, nodes: Sequence[Node] = ()) -> None:
        self._context, self._tracer, self.nodes = context, context.tracer, nodes
        self._found: list[Node] | None = None

    def __bool__(self) -> bool:
        return bool(self._origins)

    @property
    def template(self) -> Template:
        return texts.template(self._tracer, self._context.text_reader, self._origins)

    @property
    def templates(self) -> list[Template]:
        return self.texts_at(())

    def option(self, name: str, default: str = "") -> Template:
        text = texts.common(self.texts_at((name,)))
        if len(text) == 1 and isinstance(text[0], Passed):
            return (replace(text[0], otherwise=text[0].otherwise or (default,) * bool(default)),)
        return text or (default,) * bool(default)

    @property
    def models(self) -> list[Template]:
        return [text for text in self.texts_at((MODEL,)) if any(text)]

    def texts_at(self, steps: Steps) -> list[Template]:
        """The text on each branch, at the end of some steps."""
        context = self._context
        return FieldTracer(self._tracer, context.text_reader, context.owner).texts(self.nodes, steps)

    @property
    def is_text(self) -> bool:
        return any(
            type(term) is terms.Concat or (type(term) is terms.Literal and term.text is not None)
            for term in self._terms
        ) or any(map(self._context.text_reader, self._origins[:1]))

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
    def id(self) -> str:
        named = [
            decl for node in self.nodes for decl in (node.decl, *self._tracer.resolve_term(node).bindings)
        ]
        ours = [decl for decl in named if getattr(decl.term, "symbol", "") and not decl.unit.stub]
        return self._tracer.identity(ours[0]) if ours else ""

    def type_arguments(self, base: str) -> list[Expression]:
        program = self._tracer.program
        values = generics.instances(
            program, tuple([x for n in self.nodes for x in self._tracer.values(n)]), ()
        )
        for own in [each for value in values for each in _as_objects(program, value)]:
            for ancestor in generics.substitute(
                tuple([a.value for a in mro.ancestors(program, own.decl)]), own.env
            ):
                if (
                    type(ancestor) is v.Object
                    and ancestor.decl.unit.stub
                    and signatures.external_name(ancestor.decl) == base
                ):
                    given = [each for _, each in (own if ancestor.decl is own.decl else ancestor).env]
                    return [self._of(*[Node(x.decl) for x in each if type(x) is v.Object]) for each in given]
        return []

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


def _as_objects(program: Program, value: v.Value) -> list[v.Object]:
    bounds = generics.bounds(program, value) if type(value) is v.TypeVariable else (value,)
    return [each for each in bounds if type(each) is v.Object]


def _is_list(node: Node) -> bool:
    return isinstance(node.decl.term, terms.Collection | terms.Tuple)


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

    @property
    def base_call(self) -> Use:
        use, tracer = self, self._context.tracer
        is_call = type(self._node.decl.term) is terms.Call
        for node in constructor_calls(tracer, self._node)[1:] if is_call else ():
            if node.decl is not self._node.decl:
                use = _BaseCall(self._context, node, use)
        return use

    def read(self, glob: str, parse: Callable[[str], _T]) -> Mapping[str, _T]:
        tracer = self._context.tracer
        parsed, problems = matching.matcher(tracer.program).resources.read(tracer.program, glob, parse)
        tracer.problems.update(problems)
        return parsed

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


class _BaseCall(TracedUse):
    """A constructor's call of its base's. What it forwards with a spread is found in the `outer` call."""

    def __init__(self, context: Context, node: Node, outer: TracedUse) -> None:
        super().__init__(context, node, outer.name)
        self._outer = outer

    def argument(self, position: int | None, *keywords: str) -> Expression:
        written = [keyword for keyword, _ in self._keyed]
        if "*" not in written or "*" in keywords or not set(keywords).isdisjoint(written):
            return super().argument(position, *keywords)
        if position is not None and position < written.count(""):
            return super().argument(position)
        return self._outer.argument(None if "" in written else position, *keywords)


class SubjectUse(TracedUse):
    """A class or a module that is shown to a rule. It is no call, so all that it has is its `subject`."""

    @property
    def subject(self) -> Expression:
        unit = self._node.decl.unit
        if type(self._node.decl.term) is terms.Type:
            return Traced(self._context, [self._node])
        return _TracedModule(self._context, v.ModuleValue(File(unit.path), unit.language))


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

    @property
    def fields(self) -> list[str]:
        program, location = self._tracer.program, self._module.location
        unit = program.header(location.path) if type(location) is File else None
        return list(program.names(unit.decl(unit.facts.exports))) if unit else []

    def field(self, name: str) -> Expression:
        return self._of(*map(Node, modules.member(self._tracer.program, self._module, name).bindings))
