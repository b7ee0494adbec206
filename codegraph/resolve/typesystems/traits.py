"""Trait systems: a type implements an interface in a block of its own, and nothing is inherited."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from codegraph.plugin import terms
from codegraph.resolve.engine.frame import Frame
from codegraph.resolve.engine.program import Program
from codegraph.resolve.engine.unit import Decl
from codegraph.resolve.engine.values import Callable, External, Fit, Object, TypeDecl, Values
from codegraph.resolve.infer import evaluation, generics, members, mro, signatures
from codegraph.resolve.infer.calls import CallTarget
from codegraph.resolve.infer.mro import MemberTable
from codegraph.resolve.typesystems import overloads
from codegraph.resolve.typesystems.gradual import Gradual


class Traits(Gradual):
    """As in Rust: an `Extension` implements the interface that is its first base.

    That extension's members override the interface's, and yield to the type's other members,
    except to a `disfavoured` one that cannot take a call's arguments.
    Where several extensions have a method that is marked `overload`, a call's arguments choose among them.
    """

    is_static = True
    implements_apart = True

    def fit_unrelated(self, program: Program, value: Object, target: Object | External) -> Fit:
        """An interface may have blanket implementations, and an object converts to what it embeds."""
        if type(target) is not Object or target.decl.term.interface or value.decl.term.interface:
            return Fit.MAYBE
        embedded = [
            a.value for a in mro.direct_bases(program, value.decl) if a.mode is terms.Inheritance.EMBEDS
        ]
        fits = [self.fit(program, generics.substitute((each,), value.env), (target,)) for each in embedded]
        return min(max(fits, default=Fit.NO), Fit.CONVERTS)

    def fit_type_arguments(self, program: Program, value: Object, target: Object) -> Fit:
        """A later use may settle a type argument that is open, as that of `Vec::new()` is."""
        if any(generics.open_variables(given) for _, given in value.env):
            return Fit.MAYBE
        return super().fit_type_arguments(program, value, target)

    def overload_sets(self, program: Program, targets: list[CallTarget]) -> list[list[CallTarget]]:
        return [
            [CallTarget(each.value, each.function) for each in group] if len(group) > 1 else group
            for group in overloads.grouped(targets, lambda function: None)
        ]

    def needs_choice(self, group: list[CallTarget]) -> bool:
        function = None if group[0].possible else group[0].function
        return len(group) > 1 or (
            function is not None
            and (_is_qualified(function) or _is_added(function) or function.decl.term.disfavoured)
        )

    def choose(self, frame: Frame, call: terms.Call, functions: list[Callable]) -> list[Callable]:
        if _is_qualified(functions[0]):
            functions = _implementations(frame, call, functions[0]) or functions
        fitting, built_in = overloads.by_arity(call, functions), _built_in(frame.program, functions[0])
        fitting = fitting or overloads.by_arity(call, _favoured(frame.program, functions[0]))
        if not fitting or (len(fitting) == 1 and not built_in):
            return [function for function, _ in fitting] or functions
        viable = overloads.viable(frame, call, fitting)
        best = min((each.doubts, each.phase) for each in viable)
        chosen = [each for each in viable if (each.doubts, each.phase) == best]
        fit = min(chosen[0].fits, default=Fit.YES)
        if built_in and fit is not Fit.YES:
            return [each.function for each in chosen if fit is Fit.MAYBE] + built_in
        return [each.function for each in chosen]

    def overrides(self, program: Program, method: Callable, base: Callable) -> bool:
        return False

    def implemented_by(self, program: Program, extension: Decl[terms.Extension]) -> Values:
        bases = [extension.unit.terms[base].value for base in extension.term.bases]
        return evaluation.evaluate_in(program, extension, bases[0]) if bases else ()

    def competing_tables(self, tables: list[MemberTable]) -> list[tuple[MemberTable, bool]] | None:
        inherent = [table for table in tables if not table.bases]
        if len(inherent) > 1:
            return None
        # Which of several interfaces is meant depends on what is in scope, and on types that we do not infer.
        return [(table, not inherent) for table in inherent or tables]

    def dispatches_through_class(self, owner: terms.Type) -> bool:
        return owner.interface


def _is_qualified(function: Callable) -> bool:
    """Whether a method is named through its interface, as in `Display::fmt(x, f)` or `Default::default()`."""
    if not function.env or not (function.unbound or function.decl.term.static):
        return False
    owner, receivers = function.env[-1]
    is_interface = type(owner.term) is terms.Type and owner.term.interface
    return is_interface and all(type(each) is Object and each.decl is owner for each in receivers)


def _is_added(function: Callable) -> bool:
    """Whether the repository adds a method to a library's type."""
    is_ours = function.decl.term.overload and not function.decl.unit.stub
    return is_ours and bool(function.env) and function.env[-1][0].unit.stub


def _favoured(program: Program, method: Callable) -> list[Callable]:
    """The namesakes in its type's extensions to which a `disfavoured` method yields."""
    if not (method.decl.term.disfavoured and method.env) or method.unbound:
        return []
    namesakes = _implemented(program, method.env[-1][0], _name(method))
    return [replace(method, decl=decl) for _, decl in namesakes if not decl.term.disfavoured]


def _built_in(program: Program, method: Callable) -> list[Callable]:
    """What stands for a library's own implementations, where we add one more of its interface to its type."""
    if not _is_added(method):
        return []
    name = _name(method)
    return [
        replace(declared, unbound=method.unbound)
        for interface, decl in _implemented(program, method.env[-1][0], name)
        if decl is method.decl and interface.unit.stub
        for declared in members.methods(program, interface, name)
    ]


def _implementations(frame: Frame, call: terms.Call, method: Callable) -> list[Callable]:
    """The methods that stand for an interface's on the first argument's type, or else on the expected one."""
    program, name = frame.program, _name(method)
    subject = call.arguments[0] if method.unbound and call.arguments else call.expected
    found: list[Callable] = []
    for value in evaluation.evaluate(frame, subject):
        if type(value) is Object and not value.decl.term.interface:
            envs = {each.decl: each.env for each in members.methods(program, value.decl, name)}
            found += [
                Callable(decl, envs.get(decl, ()), None, method.unbound)
                for interface, decl in _implemented(program, value.decl, name)
                if interface is method.env[-1][0]
            ]
    return found


def _implemented(program: Program, owner: Decl[Any], name: str) -> Iterator[tuple[TypeDecl, Decl[Any]]]:
    """Each method of this name in a type's extensions, after the interface that the extension implements."""
    for table in mro.tables(program, owner)[1:] if type(owner.term) is terms.Type else ():
        methods = [each for each in program.bindings(table.scope, name) if type(each.term) is terms.Function]
        for base in table.bases[:1] if methods else ():
            for interface in map(mro.owner_of, evaluation.evaluate_in(program, base, base.term.value)):
                yield from [(interface, method) for method in methods] if interface else ()


def _name(method: Callable) -> str:
    return signatures.external_name(method.decl).rpartition(".")[2]
