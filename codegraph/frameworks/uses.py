"""Sites, as framework rules see them."""

from __future__ import annotations

import functools
from collections.abc import Callable, Mapping
from typing import NamedTuple, TypeVar

from codegraph.frameworks import matching, tracing
from codegraph.frameworks.constructors import constructor_calls
from codegraph.frameworks.expressions import CallResult, Traced, TracedModule
from codegraph.frameworks.tracing import Node, Tracer
from codegraph.plugin import terms
from codegraph.plugin.findings import Template
from codegraph.plugin.framework import Expression, Use
from codegraph.plugin.language import File
from codegraph.resolve.engine import values as v
from codegraph.resolve.engine.unit import Decl
from codegraph.resolve.infer import modules, names

_T = TypeVar("_T")


class RuleContext(NamedTuple):
    """What the expressions of one site share."""

    tracer: Tracer
    owner: str = ""
    """The id of the symbol around the site."""
    name_inline: Callable[[Decl[terms.Function], str], str] = lambda function, label: ""
    """Makes an inline function a symbol, and gives its id; "" if it cannot."""
    passed: frozenset[Node] = frozenset()
    """The calls through which a rule has gone back to get here."""
    around: Callable[[], list[Node]] = list
    """Gives the calls that take an inline function in which the site lies."""

    def use_at(self, node: Node) -> TracedUse:
        """The call, or other term, at a node."""
        return TracedUse(self, node)

    def text_reader(self, node: Node) -> Callable[[], Template] | None:
        """The way to read a call that a framework knows to build a string."""
        if type(node.decl.term) is not terms.Call:
            return None
        use = TracedUse(self, node)
        read = matching.watchlist(self.tracer.program, node.decl.unit.language).texts.get(use.name)
        return functools.partial(read, use) if read else None


class TracedUse(Use):
    """The call, or other term, at a node."""

    def __init__(self, context: RuleContext, node: Node, name: str = "", tentative: bool = False) -> None:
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
        term = self._context.tracer.meant(self._node.part(self._call.callee)).decl.term
        return self._at(term.base if type(term) is terms.Member else terms.NOTHING)

    @property
    def arguments(self) -> list[Expression]:
        return [self._at(ref) for keyword, ref in self._keyed if keyword in ("", "*")]

    @property
    def type_arguments(self) -> list[Expression]:
        written = [self._node.decl.unit.terms[ref] for ref in self._call.type_arguments]
        return [self._at(each.type if type(each) is terms.Instance else terms.NOTHING) for each in written]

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
        return CallResult(self._context, [self._node])

    @property
    def returned(self) -> Expression:
        is_call = type(self._node.decl.term) is terms.Call
        return Traced(self._context, self._context.tracer.sources(self._node) if is_call else [])

    @property
    def sequels(self) -> list[Use]:
        return [self._context.use_at(call) for call in self._context.tracer.calls_on(self._node)]

    @property
    def subject(self) -> Expression:
        decl = self._node.decl
        return self._at(
            tracing.outline(self._context.tracer.program, decl.unit).subjects.get(decl.ref, terms.NOTHING)
        )

    @property
    def enclosing(self) -> Expression:
        program, (path, _, symbol) = self._context.tracer.program, self._context.owner.partition("::")
        unit = program.whole(program.unit(path))
        type = tracing.outline(program, unit).types.get(symbol)
        decl = symbol and (unit.decl(type) if type else program.symbol(unit, symbol))
        return Traced(self._context, [Node(decl)] if decl else [])

    @property
    def around(self) -> list[Use]:
        return [self._context.use_at(call) for call in self._context.around()]

    def lookup(self, name: str) -> Expression:
        program = self._context.tracer.program
        unit = program.whole(self._node.decl.unit)
        found = names.look_up(program, unit, unit.facts.exports, name)
        return Traced(self._context, [Node(decl) for decl in found.bindings])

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
            TracedModule(self._context, module) if type(module) is v.ModuleValue else self._at(terms.NOTHING)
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

    def __init__(self, context: RuleContext, node: Node, outer: TracedUse) -> None:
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
        return TracedModule(self._context, v.ModuleValue(File(unit.path), unit.language))
