"""Traced terms, as framework rules see them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from codegraph.frameworks import classes, matching, texts, tracing, type_parameters
from codegraph.frameworks.fields import MODEL, Steps, field_texts
from codegraph.frameworks.tracing import Node
from codegraph.ids import symbol_id
from codegraph.limits import MAX_TRACED_TERMS
from codegraph.plugin import terms
from codegraph.plugin.findings import Datum, Passed, Template
from codegraph.plugin.framework import Expression, Use
from codegraph.plugin.language import File
from codegraph.resolve.engine import values as v
from codegraph.resolve.engine.unit import Decl
from codegraph.resolve.infer import modules, mro, signatures

if TYPE_CHECKING:
    from codegraph.frameworks.uses import RuleContext, TracedUse


class Traced(Expression):
    """Any of some terms."""

    def __init__(self, context: RuleContext, nodes: Sequence[Node] = ()) -> None:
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

    @property
    def type_parameter_models(self) -> list[Template]:
        values = tuple([value for node in self.nodes for value in self._tracer.values(node)])
        return type_parameters.asked(self._tracer, self._context.owner, values)

    def texts_at(self, steps: Steps) -> list[Template]:
        """The text on each branch, at the end of some steps."""
        context = self._context
        return field_texts(self._tracer, context.text_reader, context.owner, self.nodes, steps)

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

    @property
    def branches(self) -> list[Expression]:
        found, pending = list[Node](), list(self.nodes)
        for node in pending:
            if type(term := node.decl.term) is terms.Union:
                pending += map(node.part, term.items)
            else:
                several = self._tracer.origins(node)
                found += several if len(several) > 1 else [node] * len(several)
        return list(map(self._of, found))

    def field(self, name: str) -> Expression:
        return self._of(*[member for owner in self._origins for member in self._tracer.member(owner, name)])

    @property
    def fields(self) -> list[str]:
        program = self._tracer.program
        return [name for decl in self._types for name in signatures.all_member_names(program, decl)]

    @property
    def own_fields(self) -> list[str]:
        return [name for decl in self._types for name in mro.member_names(self._tracer.program, decl)]

    @property
    def _types(self) -> list[v.TypeDecl]:
        decls = [value.decl for value in self._values if isinstance(value, v.Object | v.Class)]
        return [decl for decl in decls if not decl.unit.stub]

    @property
    def name(self) -> str:
        for term in self._terms:
            if type(term) is terms.Parameter:
                return term.name
            if isinstance(term, terms.Function | terms.Type):
                return term.symbol.partition("(")[0].partition("#")[0].rpartition(".")[2]
        members = [terms.plain(term.name) for term in self._terms if type(term) is terms.Member]
        named = [n.part(n.decl.term.type) for n in self._origins if type(n.decl.term) is terms.Instance]
        external = self._of(*named).external or self.external
        return external.rpartition(".")[2] or next(iter(members), "")

    @property
    def spelling(self) -> str:
        node = self._tracer.meant(self.nodes[0]) if self.nodes else None
        term = node and node.decl.term
        if node and type(term) is terms.Member:
            base = self._of(node.part(term.base)).spelling
            return base and f"{base}.{terms.plain(term.name)}"
        return term.name if type(term) is terms.Name else getattr(term, "symbol", "")

    @property
    def id(self) -> str:
        named = [
            decl for node in self.nodes for decl in (node.decl, *self._tracer.resolve_term(node).bindings)
        ]
        ours = [decl for decl in named if getattr(decl.term, "symbol", "") and not decl.unit.stub]
        return self._tracer.identity(ours[0]) if ours else ""

    @property
    def qualified_name(self) -> str:
        decls = [
            node.decl for node in self._origins if isinstance(node.decl.term, terms.Function | terms.Type)
        ]
        named = [(self._tracer.program.header(decl.unit.path), decl.term.symbol) for decl in decls]
        return next(
            (f"{unit.facts.module}.{symbol.partition('(')[0]}" for unit, symbol in named if symbol), ""
        )

    @property
    def classes(self) -> list[Expression]:
        values = tuple([value for node in self.nodes for value in self._tracer.values(node)])
        return [self._of(Node(decl)) for decl in classes.among(values, v.Object | v.Class)]

    def type_arguments(self, base: str) -> list[Expression]:
        values = tuple([value for node in self.nodes for value in self._tracer.values(node)])
        given = classes.type_arguments(self._tracer.program, values, base)
        return [self._of(*map(Node, decls)) for decls in given]

    @property
    def calls(self) -> list[Use]:
        calls = [call for node in self.nodes for call in self._tracer.calls_on(node)]
        return [self._context.use_at(call) for call in sorted(calls, key=lambda call: call.decl.ref)]

    @property
    def invocations(self) -> list[Use]:
        tracer = self._tracer
        return [
            self._context.use_at(node.part(call))
            for node in self.nodes
            for call in tracing.calls_by_callee(tracer.program, node.decl.unit).get(node.decl.ref, ())
        ]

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
        return self.is_interface or any(getattr(term, "abstract", False) for term in self._terms)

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
        fields = [node for node in self.nodes if getattr(node.decl.term, "decorators", None)]
        return [
            self._context.use_at(node.part(ref))
            for node in (fields or self._origins)[:1]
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
        named = [
            n for node in self.nodes for n in (node, *map(Node, self._tracer.resolve_term(node).bindings))
        ]
        declared = [n.part(ref) for n in named if (ref := _declared_type(n.decl.term))][:1]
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
            elif type(node.decl.term) is terms.Member:
                return self._of(node.part(node.decl.term.base))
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
        return self._context._replace(passed=self._context.passed | {call}).use_at(call)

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


def _declared_type(term: terms.Term) -> terms.Ref:
    if isinstance(term, terms.Parameter | terms.Variable):
        return term.type
    return term.result if type(term) is terms.Function else terms.NOTHING


def _is_list(node: Node) -> bool:
    return isinstance(node.decl.term, terms.Collection | terms.Tuple)


class CallResult(Traced):
    """What a call gives. As an object it is the call's own, even if the call gives back its receiver."""

    @property
    def id(self) -> str:
        unit, holder = self.nodes[0].decl.unit, self._context.owner
        return (
            holder
            if holder.partition("::")[2] in tracing.outline(self._tracer.program, unit).variables
            else ""
        )

    def _origins_of(self, node: Node) -> Sequence[Node]:
        return [node] if self._tracer.is_fluent(node) else self._tracer.origins(node)


class _OwnParameter(Traced):
    """A parameter as the framework fills it, whatever the repository's own callers pass."""

    def datum(self, label: str = "") -> Datum:
        return Datum(
            tuple([each.name if isinstance(each, Passed) else each for each in super().datum().objects])
        )


class TracedModule(Traced):
    """A module that no term names."""

    def __init__(self, context: RuleContext, module: v.ModuleValue) -> None:
        super().__init__(context)
        self._module = module

    def __bool__(self) -> bool:
        return True

    @property
    def fields(self) -> list[str]:
        program, location = self._tracer.program, self._module.location
        unit = program.header(location.path) if type(location) is File else None
        return list(program.names(unit.decl(unit.facts.exports))) if unit else []

    own_fields = fields

    def field(self, name: str) -> Expression:
        return self._of(*map(Node, modules.member(self._tracer.program, self._module, name).bindings))
