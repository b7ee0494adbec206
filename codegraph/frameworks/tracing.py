"""Following an expression back to where its value is made, whatever types are declared on the way.

Evaluation asks what type a term has; tracing asks which literal, function or call it is. It reads whole
function bodies, so it depends on every edit of a file that it enters.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from codegraph.frameworks import matching
from codegraph.ids import symbol_id
from codegraph.limits import MAX_TRACED_CALLS, MAX_TRACED_TERMS
from codegraph.plugin import terms
from codegraph.plugin.findings import Passed, Template
from codegraph.plugin.terms import Operation, Ref
from codegraph.resolve.engine import values as v
from codegraph.resolve.engine.frame import Frame
from codegraph.resolve.engine.memo import query
from codegraph.resolve.engine.program import Program
from codegraph.resolve.engine.unit import Decl, Unit
from codegraph.resolve.engine.values import Found, Values
from codegraph.resolve.infer import calls, choices, evaluation, generics, members, signatures

_MADE_IN_PLACE = frozenset({terms.Literal, terms.Concat, terms.Collection, terms.Function, terms.Type})

_OF_FUNCTIONS = frozenset(Operation) - {Operation.ITEM, Operation.INDEX}


class Node(v.Frozen, frozen=True, cache_hash=True):
    """A term, with the arguments of the calls that were entered to reach it, and the rows of its loops."""

    decl: Decl[Any]
    given: tuple[tuple[Decl[Any], Node], ...] = ()
    depth: int = 0

    def part(self, ref: Ref) -> Node:
        """Another term of the same file, in the same call."""
        return Node(self.decl.unit.decl(ref), self.given, self.depth)


class Tracer:
    """Traces terms of any file, on behalf of the file that is being resolved."""

    def __init__(self, frame: Frame, frames: dict[Unit, Frame] | None = None) -> None:
        self.program, self.home = frame.program, frame
        self.problems: set[str] = set()
        self.texts: dict[Node, Template] = {}
        self.built_texts: dict[tuple[str, Node], Template] = {}
        self.field_texts: dict[tuple[tuple[Node, ...], tuple[str, ...]], list[Template]] = {}
        """What `FieldTracer` found that holds for every site of the file."""
        self.frames = frames or {frame.unit: frame}
        self._origins: dict[tuple[Node, bool], Sequence[Node]] = {}

    def frame(self, unit: Unit) -> Frame:
        if unit not in self.frames:
            self.frames[unit] = Frame(self.program, self.program.whole(unit))
        return self.frames[unit]

    def resolve_term(self, node: Node) -> Found:
        return evaluation.resolve_term(self.frame(node.decl.unit), node.decl.ref)

    def values(self, node: Node) -> Values:
        return evaluation.evaluate(self.frame(node.decl.unit), node.decl.ref)

    def meant(self, node: Node) -> Node:
        """The option that a choice stands for; any other term as it is."""
        return node.part(choices.meant(self.frame(node.decl.unit), node.decl.ref))

    def origins(self, start: Node, *, enter_calls: bool = True) -> Sequence[Node]:
        """The terms that make a value: literals, definitions, parameters, and calls that lead outside."""
        key = start, enter_calls
        if (known := self._origins.get(key)) is None:
            # A value may be a part of itself, as after `node = node.next` in a loop.
            self._origins[key] = ()
            known = self._origins[key] = self._search(start, enter_calls)
        return known

    def _search(self, start: Node, enter_calls: bool) -> list[Node]:
        seen, pending, origins = {start}, [start], []
        while pending:
            node = pending.pop()
            sources = self.sources(node, enter_calls=enter_calls) if len(seen) < MAX_TRACED_TERMS else []
            if sources:
                fresh = [source for source in dict.fromkeys(sources) if source not in seen]
                seen.update(fresh)
                pending += reversed(fresh)
            elif node.decl.ref and not self._is_null(node):
                origins.append(node)
        return origins

    def sources(self, node: Node, *, enter_calls: bool = True) -> list[Node]:
        """The terms one step nearer to where a value is made; none if it is made here."""
        self.frame(node.decl.unit)
        term = node.decl.term
        if type(term) in _MADE_IN_PLACE:
            return []
        match term:
            case terms.Name() | terms.Member():
                return self._bound(node)
            case terms.Variable(value=inner) | terms.Narrow(inner) | terms.Possibly(inner) if inner:
                return [node.part(inner)]
            case terms.Union(refs):
                return [node.part(ref) for ref in refs]
            case terms.Loop(before, after):
                return [node.part(ref) for ref in (before, after) if ref]
            case terms.First(options):
                # A name is followed to its binding even if what that holds has no known type.
                chosen = evaluation.first_known(self.frame(node.decl.unit), term)
                found = [
                    ref for ref in options if ref == chosen or self.resolve_term(node.part(ref)).bindings
                ]
                return [node.part(found[0])]
            case terms.Choice():
                return [self.meant(node)]
            case terms.Parameter():
                return [argument for parameter, argument in node.given if parameter is node.decl][:1]
            case terms.Project():
                rows = [row for variable, row in node.given if variable is node.decl]
                return rows[:1] or list(self._projected(node, term))
            case terms.Call(callee) if self.is_fluent(node):
                return [node.part(node.part(callee).decl.term.base)]
            case terms.Call() if enter_calls and node.depth < MAX_TRACED_CALLS:
                return list(self._returned(node, term))
        return []

    def member(self, owner: Node, name: str) -> list[Node]:
        """What the repository binds to a member of the value that `owner` makes, or to a constant key."""
        if type(table := owner.decl.term) is terms.Collection:
            return [
                owner.part(item)
                for key, item in zip(table.keys, table.items, strict=False)
                if key == name != ""
            ]
        values = self.values(owner)
        found = members.member_of_any(self.program, values, name)
        if not found.bindings:
            found = members.member_of_any(self.program, generics.instances(self.program, values, ()), name)
        return [Node(decl, owner.given, owner.depth) for decl in found.bindings if not decl.unit.stub]

    def functions(self, call: Node) -> list[v.Callable]:
        """The repository's functions that a call runs."""
        targets = calls.targets(self.frame(call.decl.unit), call.decl.ref)
        return [t.function for t in targets if t.function and not t.function.decl.unit.stub]

    def is_fluent(self, node: Node) -> bool:
        """Whether a term is a call of a method that gives back its receiver."""
        if type(node.decl.term) is not terms.Call:
            return False
        callee = node.part(node.decl.term.callee)
        return type(callee.decl.term) is terms.Member and matching.is_fluent(
            self.program, callee.decl.unit.language, self.resolve_term(callee)
        )

    def calls_on(self, node: Node) -> list[Node]:
        """The method calls in a term's file that are made on it, then those on their results, and so on."""
        unit = node.decl.unit
        later, refs = following(self.program, self.program.whole(unit)), [node.decl.ref]
        for ref in refs:
            refs += [each for each in later.get(ref, ()) if each not in refs]
        return [node.part(ref) for ref in refs[1:] if type(unit.terms[ref]) is terms.Call]

    def overrides(self, call: Node) -> tuple[str, ...]:
        """The methods that a call runs, if each object that it can be on is seen being made."""
        callee = call.part(call.decl.term.callee)
        owners = (
            self.origins(call.part(callee.decl.term.base)) if type(callee.decl.term) is terms.Member else []
        )
        if not all(type(owner.decl.term) is terms.Call and owner.decl.term.construct for owner in owners):
            return ()
        methods = [method for owner in owners for method in self.member(owner, callee.decl.term.name)]
        return tuple([self.identity(method.decl) for method in methods])

    def identity(self, decl: Decl[Any]) -> str:
        """A name for what a term makes: a symbol's id, or else one that is good until its file is edited."""
        if symbol := getattr(decl.term, "symbol", ""):
            return symbol_id(decl.unit.path, symbol)
        self.frame(decl.unit)
        return f"{decl.unit.path}#{decl.ref}"

    def object_at(self, origin: Decl[Any]) -> str | Passed:
        """The object that an origin stands for."""
        if type(origin.term) is terms.Variable:
            return Passed(self.identity(origin), 0)
        place = outline(self.program, origin.unit).parameters.get(origin.ref)
        return Passed(self.identity(origin.unit.decl(place[0])), place[1]) if place else self.identity(origin)

    def _bound(self, node: Node) -> list[Node]:
        bindings = [
            decl for decl in self.resolve_term(node).bindings if not decl.unit.stub or _is_constant(decl)
        ]
        if type(node.decl.term) is terms.Member and (cells := self._cells(node, bindings)):
            return cells
        if bindings or type(node.decl.term) is terms.Name:
            return [Node(decl, node.given, node.depth) for decl in bindings]
        owners = self.origins(node.part(node.decl.term.base)) if node.given else []
        return [member for owner in owners for member in self.member(owner, node.decl.term.name)]

    def _cells(self, field: Node, bindings: list[Decl[Any]]) -> list[Node]:
        """A field of a loop's row, where that is an object literal or a record made with no constructor."""
        rows = [row for variable, row in field.given if type(variable.term) is terms.Project]
        if not rows:
            return []
        name, made = field.decl.term.name, {origin for row in rows for origin in self.origins(row)}
        cells, is_field = [], any(type(decl.term) is terms.Variable for decl in bindings)
        for record in self.origins(field.part(field.decl.term.base)):
            call = record.decl.term
            if record not in made:
                continue
            if type(call) is terms.Instance:
                cells += self.member(record, name)
            elif is_field and type(call) is terms.Call and call.construct and not self.functions(record):
                types = [value.decl for value in self.values(record) if type(value) is v.Object]
                order = [
                    each for decl in types[:1] for each in signatures.all_member_names(self.program, decl)
                ]
                given = dict(zip(call.keywords or map(terms.plain, order), call.arguments, strict=False))
                cells.append(record.part(given.get(terms.plain(name), terms.UNKNOWN)))
        return cells

    def _projected(self, node: Node, term: terms.Project) -> Iterator[Node]:
        if call := _block_call(node.decl.unit, term):
            yield node.part(call)
        if term.operation in _OF_FUNCTIONS:
            return
        projection = node.decl.unit.rules.projections.get(term.operation)
        if projection is not None and projection.keep:
            # Only one of several results is taken out. Anything else stands for its own part.
            wholes = self.origins(node.part(term.base)) if term.key.isdecimal() else []
            others = [whole for whole in wholes if type(whole.decl.term) is not terms.Tuple]
            if len(others) == len(wholes):
                yield node.part(term.base)
                return
            yield from others
        for whole in self.origins(node.part(term.base)):
            if isinstance(whole.decl.term, terms.Tuple | terms.Collection):
                items = whole.decl.term.items
                yield from map(whole.part, items[int(term.key) :][:1] if term.key.isdecimal() else items)

    def _returned(self, node: Node, call: terms.Call) -> Iterator[Node]:
        if call.construct or matching.is_known_call(
            self.program, node.decl.unit.language, self.resolve_term(node.part(call.callee))
        ):
            return
        for target in calls.targets(self.frame(node.decl.unit), node.decl.ref):
            function = target.function
            if type(target.value) is v.Class and not node.decl.unit.rules.calling_constructs:
                # It is a conversion, which keeps the value.
                yield from map(node.part, call.arguments[:1])
            if function is not None and type(target.value) is v.Callable and not function.decl.unit.stub:
                takers = signatures.match(call, function).takers
                given: list[tuple[Decl[Any], Node]] = [
                    (taker, node.part(call.arguments[n])) for n, taker in takers.items()
                ]
                callee = self.meant(node.part(call.callee))
                if function.env and type(callee.decl.term) is terms.Member:
                    # The class stands for `self` in the method.
                    given.append((function.env[-1][0], callee.part(callee.decl.term.base)))
                if (
                    function.decl.term.receiver
                    and not function.unbound
                    and type(callee.decl.term) is terms.Member
                ):
                    receiver = function.decl.unit.decl(function.decl.term.receiver)
                    given.append((receiver, callee.part(callee.decl.term.base)))
                if body := function.decl.term.returned or function.decl.term.result:
                    yield Node(function.decl.unit.decl(body), (*given, *node.given), node.depth + 1)

    def _is_null(self, node: Node) -> bool:
        return type(node.decl.term) is terms.Literal and all(map(v.is_null, self.values(node)))


def _is_constant(decl: Decl[Any]) -> bool:
    """Whether a declaration gives a string, which is all that can be traced into a stub."""
    value = decl.unit.terms[decl.term.value] if type(decl.term) is terms.Variable else None
    return type(value) is terms.Literal and value.text is not None


class Outline(NamedTuple):
    """The links between a file's declarations that its terms hold only the other way round."""

    parameters: dict[Ref, tuple[Ref, int]]
    subjects: dict[Ref, Ref]
    types: dict[str, Ref]
    variables: set[str]


@query(on_cycle=None)
def outline(program: Program, unit: Unit) -> Outline:
    """The place of each parameter, what each decorator is on, and types and variables by id."""
    found = Outline({}, {}, {}, set())
    for ref in terms.refs_of(unit.terms, terms.Function, terms.Type, terms.Variable):
        term = unit.terms[ref]
        if type(term) is terms.Variable:
            if term.symbol:
                found.variables.add(term.symbol)
            continue
        for decorator in term.decorators:
            found.subjects[decorator] = ref
        if type(term) is terms.Type:
            found.types[term.symbol] = ref
        else:
            for position, parameter in enumerate(passed_parameters(term)):
                found.parameters[parameter] = ref, position
    return found


def passed_parameters(function: terms.Function) -> tuple[Ref, ...]:
    """A function's parameters by their position in a `Passed`. An extension's receiver comes last."""
    return (*function.parameters, function.receiver) if function.receiver else function.parameters


@query(on_cycle=None)
def following(program: Program, unit: Unit) -> dict[Ref, list[Ref]]:
    """For each term, the variables and `await`s that stand for it, and the method calls on it."""
    found = defaultdict(list)
    for ref, term in enumerate(unit.terms):
        if type(term) is terms.Variable and not term.symbol:
            found[term.value].append(ref)
        elif type(term) is terms.Project and not term.key and _keeps(unit, term):
            found[term.base].append(ref)
        elif type(term) is terms.Project and (call := _block_call(unit, term)):
            found[call].append(ref)
        elif type(term) is terms.Call and (receiver := _called_on(unit, term.callee)):
            found[receiver].append(ref)
    return found


def _block_call(unit: Unit, term: terms.Project) -> Ref:
    """The call whose result a block's receiver stands for: a builder returns what its block has built."""
    wanted = unit.terms[term.base]
    return (
        wanted.call
        if term.operation == Operation.RECEIVER and type(wanted) is terms.Expected
        else terms.NOTHING
    )


def _called_on(unit: Unit, callee: Ref) -> Ref:
    """What stands before the dot. For a bare name, the local that it is or else the innermost receiver."""
    term = unit.terms[callee]
    if type(term) is terms.Choice:
        return _called_on(unit, term.options[0]) or term.options[0]
    return term.base if type(term) is terms.Member else terms.NOTHING


def _keeps(unit: Unit, term: terms.Project) -> bool:
    projection = unit.rules.projections.get(term.operation)
    return projection is not None and projection.keep


@query(on_cycle=None)
def calls_by_callee(program: Program, unit: Unit) -> dict[Ref, list[Ref]]:
    """For each term that is called, itself or as a local that a closure captures, those calls."""
    found = defaultdict(list)
    for ref in terms.refs_of(unit.terms, terms.Call):
        callee = unit.terms[ref].callee
        found[callee].append(ref)
        if type(name := unit.terms[callee]) is terms.Name:
            scope = name.scope
            while scope and name.name not in unit.terms[scope].names:
                scope = unit.terms[scope].parent
            for bound in unit.terms[scope].names[name.name] if scope else ():
                found[bound].append(ref)
    return found
