"""A small type checker for `review`: values that cannot fit their place, and members left unimplemented.

It says nothing unless both types are wholly known. What it does say may still be the fault of our own
inference, so `review` reports only what was not there before a change.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from codegraph.ids import Key
from codegraph.model import Breach
from codegraph.plugin import terms
from codegraph.plugin.facts import Site, Uses
from codegraph.plugin.terms import Inheritance, Passing, Ref
from codegraph.resolve.emit import edges
from codegraph.resolve.emit.overrides import declared_overrides
from codegraph.resolve.emit.sites import CALLING
from codegraph.resolve.engine import values as v
from codegraph.resolve.engine.frame import Frame
from codegraph.resolve.engine.unit import Decl
from codegraph.resolve.engine.values import Callable, Fit, Object, TypeDecl, Values
from codegraph.resolve.infer import calls, generics, members, mro, signatures, subtyping
from codegraph.resolve.infer.evaluation import evaluate, resolve_term

_Member = Decl[terms.Function | terms.Variable]


class Misfit(NamedTuple):
    """A fault inside the definition `owner`. With line 0, it is cited at that definition.

    `target` is the function that asks for a type, if one does. If the fault is that members are missing,
    they are in `lacks`.
    """

    owner: str
    line: int
    column: int
    reason: str
    detail: str
    target: Key = 0
    lacks: tuple[Key, ...] = ()


class OutsideArgument(NamedTuple):
    """An argument whose type is not known, at a call that wants one of the `family` of basic types."""

    owner: str
    line: int
    column: int
    position: int
    family: str


class ResultShape(NamedTuple):
    """How many values a function gives, and whether it is known that awaiting them would change nothing."""

    size: int | None
    is_plain: bool


class _Clash(NamedTuple):
    detail: str
    lacks: tuple[Key, ...] = ()


class Checker:
    """Checks one file."""

    def __init__(self, frame: Frame, uses: Uses) -> None:
        self._frame, self._uses, self._program, self._unit = frame, uses, frame.program, frame.unit
        self._families = frame.unit.language.checks().basic_types
        self._is_compiled = frame.unit.language.checks().is_compiled(frame.unit.path)
        self._sites: dict[Ref, list[Site]] = defaultdict(list)
        for site in uses.sites:
            self._sites[site.term].append(site)

    def misfits(self) -> Iterator[Misfit]:
        """Those of arguments, of assignments, of returned values and of classes."""
        for site in self._uses.sites:
            if site.kind in CALLING and type(self._unit.terms[site.term]) is terms.Call:
                yield from self._call(site)
        for place, value in dict.fromkeys(self._uses.stores):
            if self._is_declared(place) and (
                clash := self._clash(value, evaluate(self._frame, place), place)
            ):
                yield from self._cited(clash, value, place)
        for function in map(self._unit.decl, terms.refs_of(self._unit.terms, terms.Function)):
            yield from self._returns(function)
        for decl in map(self._unit.decl, self._uses.types):
            if type(decl.term) is terms.Type and decl.term.bases and not decl.term.interface:
                yield from self._unimplemented(decl)
            elif type(decl.term) is terms.Extension:
                yield from self._left_out(decl)

    def shapes(self) -> Iterator[tuple[Key, ResultShape]]:
        """The result of each function that is a symbol."""
        for function in map(self._unit.decl, terms.refs_of(self._unit.terms, terms.Function)):
            if function.term.symbol and not function.term.overload:
                result = signatures.declared_result(self._program, function)
                sizes = {len(each.items) if type(each) is v.TupleValue else 1 for each in result} or {0}
                values = tuple([each for each in result if not v.is_null(each)])
                is_plain = all(type(each) is v.TupleValue or self._is_plain(each) for each in values)
                yield edges.key(function), ResultShape(sizes.pop() if len(sizes) == 1 else None, is_plain)

    def outside_arguments(self) -> Iterator[OutsideArgument]:
        """The values from outside the repository that are passed for a parameter of a basic type.

        There are none in a language where such a value may be of a type that fits everything.
        """
        for site in self._uses.sites if self._unit.rules.typed_externals else ():
            call = self._unit.terms[site.term]
            targets = calls.targets(self._frame, site.term) if type(call) is terms.Call else []
            function = targets[0].function if len(targets) == 1 and site.kind in CALLING else None
            if function is None or function.decl.unit.stub:
                continue
            for position, parameter in signatures.match(call, function).takers.items():
                given = evaluate(self._frame, call.arguments[position])
                wanted = signatures.parameter_type(self._program, parameter)
                family = self._family(wanted[0]) if len(wanted) == 1 and type(wanted[0]) is Object else ""
                if family and given and all(type(each) is v.External for each in given):
                    yield OutsideArgument(site.owner, site.line, site.column, position, family)

    def _is_plain(self, value: v.Value) -> bool:
        awaiting = self._unit.rules.projections.get("await")
        offered = signatures.all_member_names(self._program, value.decl) if type(value) is Object else None
        return offered is not None and not (awaiting and awaiting.steps[0] in offered)

    def _call(self, site: Site) -> Iterator[Misfit]:
        call = self._unit.terms[site.term]
        is_extensible = calls.is_extensible(self._frame, call)
        callees = (
            calls.callee_of(self._frame, call).values if is_extensible else evaluate(self._frame, call.callee)
        )
        groups = calls.candidates(self._program, callees, call.construct, self._unit.language)
        targets = groups[0] if len(groups) == 1 else []
        if targets and self._unit.types.implements_apart:
            # There may be implementations that we cannot see, so only the chosen one is checked.
            targets = calls.targets(self._frame, site.term)
        functions = [each.function for each in targets if each.function and not each.possible]
        is_known = len(functions) == len(targets)
        fitting = [each for each in functions if is_known and signatures.match(call, each).fits]
        clashes = [next(self._argument_clashes(call, each), None) for each in fitting]
        if clashes and all(clashes) and (clash := clashes[0]):
            target = edges.key(fitting[0].decl) if fitting[0].decl.term.symbol else 0
            yield Misfit(*_place(site), Breach.ARGUMENT_TYPE, clash.detail, target, clash.lacks)
        elif (
            self._is_expected_by_name(call)
            and self._runs_ours(site)
            and (clash := self._clash(site.term, evaluate(self._frame, call.expected)))
        ):
            yield Misfit(*_place(site), Breach.WRONG_TYPE, clash.detail, 0, clash.lacks)

    def _runs_ours(self, site: Site) -> bool:
        functions = [
            None if each.possible else each.function for each in calls.targets(self._frame, site.term)
        ]
        return bool(functions) and all(each and not each.decl.unit.stub for each in functions)

    def _is_expected_by_name(self, call: terms.Call) -> bool:
        """Whether a call's value goes to a type that is written out, and nothing is inferred from that."""
        is_written = type(self._unit.terms[call.expected]) is terms.Instance
        return bool(call.expected) and is_written and self._unit.types.is_static

    def _argument_clashes(self, call: terms.Call, function: Callable) -> Iterator[_Clash]:
        for position, parameter in signatures.match(call, function).takers.items():
            wanted = generics.substitute(signatures.parameter_type(self._program, parameter), function.env)
            if parameter.term.passing is Passing.REST and position == len(call.arguments) - 1:
                # The last argument may be a whole array of them.
                given = evaluate(self._frame, call.arguments[position])
                if any(type(each) is Object and each.env for each in given):
                    continue
            if function.decl.unit.stub and not (wanted and all(map(self._is_outside_interface, wanted))):
                # A stub's other parameters are only roughly typed.
                continue
            if clash := self._clash(call.arguments[position], wanted, parameter.term.type, parameter):
                yield clash

    def _returns(self, function: Decl[terms.Function]) -> Iterator[Misfit]:
        term = function.term
        returned = self._unit.terms[term.returned]
        wanted = evaluate(self._frame, term.result) if term.symbol and term.returned else ()
        # The result of an async function or a generator is a container of what it returns.
        if all(type(each) is Object and not each.env for each in wanted) and not term.decorators:
            for value in returned.items if type(returned) is terms.Union else [term.returned]:
                if clash := self._clash(value, wanted, term.result):
                    own = [each for each in self._sites_of(value) if each.owner == term.symbol]
                    line, column = (own[-1].line, own[-1].column) if own else (0, 0)
                    yield Misfit(term.symbol, line, column, Breach.WRONG_TYPE, clash.detail, 0, clash.lacks)

    def _unimplemented(self, decl: TypeDecl) -> Iterator[Misfit]:
        line = mro.ancestors(self._program, decl)
        if self._unit.types.implements_apart or any(type(each.value) is not Object for each in line):
            return
        givers = [a.value for a in line if a.mode is not Inheritance.CONFORMS and type(a.value) is Object]
        roots = generics.container(self._program, self._unit.language, self._unit.rules.root_type, ())
        givers += [root for root in roots if type(root) is Object]
        bases = [a.value for a in line[1:] if a.is_supertype and type(a.value) is Object]
        for base in bases:
            lacks = [
                edges.key(member)
                for name, member in self._demands(base.decl)
                if not any(self._supplies(giver, name, base, member) for giver in givers)
            ]
            lacks = [key for key in lacks if key not in self._defaults(bases)]
            # An anonymous class is cited at its first member.
            owner = decl.term.symbol or next((member.term.symbol for _, member in self._members(decl)), "")
            if lacks and owner:
                yield Misfit(owner, 0, 0, Breach.UNIMPLEMENTED, _name(base), 0, tuple(lacks))

    def _left_out(self, extension: Decl[terms.Extension]) -> Iterator[Misfit]:
        """What an extension lacks of the interface that it implements. One with fallbacks may have more."""
        scope, sites = self._unit.terms[extension.term.members], self._sites.get(extension.ref)
        for base in self._unit.types.implemented_by(self._program, extension) if not scope.fallbacks else ():
            demands = self._demands(base.decl) if type(base) is Object else ()
            own = [(name, each) for name, each in demands if type(each.term) is terms.Function]
            lacks = [edges.key(member) for name, member in own if name not in scope.names]
            if lacks and sites:
                yield Misfit(*_place(sites[0]), Breach.UNIMPLEMENTED, _name(base), 0, tuple(lacks))

    def _members(self, decl: TypeDecl) -> Iterator[tuple[str, _Member]]:
        """The methods and fields that a type of ours declares itself."""
        for table in () if decl.unit.stub else mro.tables(self._program, decl):
            for name in self._program.names(table.scope):
                for member in self._program.bindings(table.scope, name):
                    if isinstance(member.term, terms.Function | terms.Variable) and member.term.symbol:
                        yield name, member.unit.decl(member.ref)

    def _demands(self, decl: TypeDecl) -> Iterator[tuple[str, _Member]]:
        """Those that it leaves to others."""
        for name, member in self._members(decl):
            term = member.term
            if (
                term.abstract
                if isinstance(term, terms.Function)
                else self._is_shape(decl) and not (term.static or term.value)
            ):
                yield name, member

    def _supplies(self, giver: Object, name: str, base: Object, wanted: _Member) -> bool:
        if giver.decl.unit.stub and not giver.decl.term.complete and not subtyping.is_root(giver):
            return True
        if giver.decl is base.decl or not mro.declaring(self._program, giver.decl, name):
            return False
        methods = self._methods(giver, name)
        asked = [each for each in self._methods(base, name) if each.decl is wanted]
        concrete = [each for each in methods if not each.decl.term.abstract]
        overrides = self._unit.types.overrides
        return not methods or any(not asked or overrides(self._program, each, asked[0]) for each in concrete)

    def _defaults(self, bases: list[Object]) -> set[Key]:
        """The members to which a derived interface gives a body, as in `void IBase.Run() {}`."""
        return {
            edges.key(member.decl)
            for base in bases
            if base.decl.term.interface and base.decl.term.bases and not base.decl.unit.stub
            for method, member in declared_overrides(self._program, base.decl)
            if not (method.decl.term.abstract or method.decl.term.hides)
        }

    def _methods(self, owner: Object, name: str) -> list[Callable]:
        found = members.member(self._program, owner, name)
        declared = [referent.target for referent in found.referents]
        return [each for each in found.values if type(each) is Callable and each.decl in declared]

    def _clash(
        self, value: Ref, wanted: Values, written: Ref = 0, home: Decl[terms.Term] | None = None
    ) -> _Clash | None:
        """Why none of a term's values can be any of those wanted, if that is sure."""
        given = [each for each in evaluate(self._frame, value) if not v.is_null(each)] if wanted else []
        clashes = []
        for one, target in [(each, target) for each in given for target in wanted if not v.is_null(target)]:
            lacks: tuple[Key, ...] | None = None
            if type(one) is Callable:
                forms = [
                    each
                    for each in signatures.callable_forms(self._program, target)
                    if type(each) is Callable
                ]
                lacks = (
                    ()
                    if forms and self._is_compiled and all(self._differs(one, form) for form in forms)
                    else None
                )
            elif type(one) is Object and type(target) is Object:
                is_judged = one.decl.term.symbol or self._is_spelled_out(written, home)
                lacks = self._why_not(one, target) if is_judged else None
            if lacks is None:
                return None
            clashes.append(_Clash(f"{_name(one)} does not fit {_name(target)}", lacks))
        return clashes[0] if len(clashes) == 1 else clashes[0]._replace(lacks=()) if clashes else None

    def _differs(self, function: Callable, wanted: Callable) -> bool:
        """Whether a function of ours cannot stand for a function type or an interface's method."""
        program, types = self._program, self._unit.types
        if function.decl.unit.stub or function.unbound or function.decl.term.type_parameters:
            return False
        if self._unit.rules.structural_interfaces:
            # Such a language asks for the very same signature.
            results = signatures.returned(program, function), signatures.returned(program, wanted)
            return not (types.same_parameters(program, function, wanted) and types.same_types(*results))
        offered = [each.term for each in signatures.parameters(wanted.decl)]
        needed = [
            p
            for p in signatures.parameters(function.decl)
            if p.term.passing is Passing.POSITIONAL and not p.term.optional
        ]
        is_fixed = not wanted.decl.unit.stub and all(each.passing is Passing.POSITIONAL for each in offered)
        return is_fixed and bool(function.decl.term.symbol) and len(needed) > len(offered)

    def _why_not(self, value: Object, target: Object) -> tuple[Key, ...] | None:
        """None if a value may fit. Otherwise the members for want of which it does not, if that is why."""
        program, types = self._program, self._unit.types
        if subtyping.is_root(target) or subtyping.is_subtype(program, value, target):
            return None
        ours, theirs = self._family(value), self._family(target)
        if types.is_static:
            # A constant may be narrowed, as in `byte b = 1`, and then be wrapped, as in `byte? b = 1`.
            inner = [each for _, given in target.env for each in given if type(each) is Object]
            wrapped = [each for each in inner if types.fit(program, (each,), (target,)) is not Fit.NO]
            may_narrow = bool(ours) and ours in (theirs, *map(self._family, wrapped))
            return () if types.fit(program, (value,), (target,)) is Fit.NO and not may_narrow else None
        if not ours and not self._is_whole(value):
            return None
        if theirs:
            return () if ours != theirs and (ours or value.decl.term.symbol) else None
        offered = set(signatures.all_member_names(program, value.decl))
        if self._is_outside_interface(target):
            is_short = not offered.issuperset(signatures.all_member_names(program, target.decl))
            return () if is_short and not value.decl.unit.stub else None
        if not self._is_shape(target.decl):
            # What has the same members may stand in for a class. One with only static members is an enum.
            asked = {name for name, member in self._members(target.decl) if not member.term.static}
            return () if self._is_whole(target) and not asked <= offered else None
        shapes = [a.value.decl for a in mro.ancestors(program, target.decl) if type(a.value) is Object]
        # A literal is held only to what its type lists itself, since a base may be made partial.
        demands = [
            pair
            for shape in (shapes if value.decl.term.symbol else shapes[:1])
            for pair in self._demands(shape)
        ]
        if value.decl.unit.stub and any(name in offered for name, _ in demands):
            return None
        if lacks := [edges.key(member) for name, member in demands if name not in offered]:
            return tuple(lacks)
        pairs = [(self._methods(value, name), self._methods(target, name)) for name, _ in demands]
        differs = any(
            have and asked and all(self._differs(each, asked[0]) for each in have) for have, asked in pairs
        )
        return () if differs else None

    def _family(self, value: Object) -> str:
        for ancestor in mro.ancestors(self._program, value.decl):
            base = ancestor.value
            name = base.decl.term.symbol if type(base) is Object and base.decl.unit.stub else ""
            if name in self._families and ancestor.mode is not Inheritance.EMBEDS:
                return self._families[name]
        return ""

    def _is_whole(self, value: Object) -> bool:
        """Whether every member and base of a type is known."""
        return not value.decl.unit.stub and not subtyping.has_outside_base(self._program, value)

    def _is_outside_interface(self, value: v.Value) -> bool:
        """Whether a stub declares it, and a type has to have its methods in order to fit."""
        is_interface = type(value) is Object and value.decl.unit.stub and value.decl.term.interface
        return is_interface and self._unit.rules.structural_interfaces

    def _is_shape(self, decl: TypeDecl) -> bool:
        return decl.term.interface or not decl.term.symbol

    def _is_spelled_out(self, written: Ref, home: Decl[terms.Term] | None) -> bool:
        """Whether a type is named with no type arguments, which might make its members optional."""
        frame = Frame(self._program, home.unit) if home else self._frame
        term = frame.unit.terms[written]
        while type(term) in (terms.Variable, terms.Parameter, terms.First):
            term = frame.unit.terms[term.options[0] if type(term) is terms.First else term.type]
        if type(term) is not terms.Instance or term.arguments:
            return False
        named = evaluate(frame, term.type)
        if len(named) == 1 and type(alias := named[0]) is v.AliasValue:
            return self._is_spelled_out(alias.decl.term.value, alias.decl)
        return all(type(each) is v.Class for each in named)

    def _is_declared(self, place: Ref) -> bool:
        """Whether a place has a type that is written out, and not inferred from what is put there."""
        term = self._unit.terms[place]
        if type(term) in (terms.Name, terms.Member):
            holders = [
                getattr(each.target, "term", None) for each in resolve_term(self._frame, place).referents
            ]
            return bool(holders) and all(type(each) is terms.Variable and each.type for each in holders)
        return type(term) in (terms.Instance, terms.Literal) or bool(getattr(term, "type", 0))

    def _cited(self, clash: _Clash, value: Ref, place: Ref) -> Iterator[Misfit]:
        """A store has no position, so it is cited where its value is named, if possible by its place."""
        sites, beside = self._sites_of(value), self._sites_of(place)
        lines, slot = {each.line for each in beside}, getattr(self._unit.terms[place], "slot", "")
        owner = slot.partition("::")[2].rpartition("(")[0]
        near = [each for each in sites if each.line in lines or (owner and each.owner == owner)]
        if found := [_place(each) for each in near or sites[:1] or beside[:1]] or [(owner, 0, 0)] * bool(
            owner
        ):
            yield from (Misfit(*at, Breach.WRONG_TYPE, clash.detail, 0, clash.lacks) for at in found)

    def _sites_of(self, ref: Ref) -> list[Site]:
        term = self._unit.terms[ref]
        inner = getattr(term, "value", 0) or (term.type if type(term) is terms.Instance else 0)
        return self._sites.get(ref) or (self._sites_of(inner) if inner else [])


def _place(site: Site) -> tuple[str, int, int]:
    return site.owner, site.line, site.column


def _name(value: v.Value) -> str:
    name = value.decl.term.symbol.lstrip("$") if isinstance(value, Object | Callable) else ""
    return name or ("a function" if type(value) is Callable else "an object")
