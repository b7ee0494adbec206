"""The edges that no site spells out: overrides, and the interfaces that a type satisfies by its shape."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TypeGuard

from codegraph.limits import NEAR_ANCESTORS
from codegraph.model import EdgeKind
from codegraph.plugin import terms
from codegraph.plugin.terms import Inheritance
from codegraph.resolve.emit import edges, structural
from codegraph.resolve.emit.edges import EdgeWriter
from codegraph.resolve.emit.structural import Pair
from codegraph.resolve.engine import values as v
from codegraph.resolve.engine.program import Program
from codegraph.resolve.engine.records import FlowRow
from codegraph.resolve.engine.unit import Decl
from codegraph.resolve.engine.values import Callable, Object, Referent, TypeDecl
from codegraph.resolve.infer import evaluation, generics, members, mro, names, slots


def relate(program: Program, decl: TypeDecl, writer: EdgeWriter) -> None:
    """Write a type's `overrides` edges, and its structural `implements` edges."""
    pairs = list(declared_overrides(program, decl))
    if decl.term.symbol:
        for interface, methods in structural.satisfied(program, decl):
            writer.write(
                edges.key(decl), 0, 0, edges.links(program, EdgeKind.IMPLEMENTS, Referent(interface))
            )
            pairs += methods
    for method, base in pairs:
        named = method.decl.term.symbol and base.decl.term.symbol and not method.decl.unit.stub
        if named and edges.key(method.decl) != edges.key(base.decl):
            writer.write(
                edges.key(method.decl), 0, 0, edges.links(program, EdgeKind.OVERRIDES, Referent(base.decl))
            )
    if decl.term.bases and not decl.unit.types.is_static:
        for getter, field in _replaced_fields(program, decl):
            writer.write(edges.key(getter), 0, 0, edges.links(program, EdgeKind.OVERRIDES, Referent(field)))


def adopt(program: Program, extension: Decl[terms.Extension], writer: EdgeWriter) -> None:
    """Make the type that an extension adds to the parent of its members, and write what they override."""
    unit, term, owner = extension.unit, extension.term, extended(program, extension)
    interfaces = unit.types.implemented_by(program, extension)
    for name, refs in unit.terms[term.members].names.items():
        overridden = members.member_of_any(program, interfaces, name).referents
        for member in map(unit.decl, refs):
            if isinstance(member.term, terms.Function | terms.Variable | terms.Alias) and member.term.symbol:
                if owner:
                    writer.resolution.parents.append((edges.key(member), edges.key(owner)))
                for base in overridden:
                    links = edges.links(program, EdgeKind.OVERRIDES, Referent(base.target))
                    writer.write(edges.key(member), 0, 0, links)


def extended(program: Program, extension: Decl[terms.Extension]) -> TypeDecl | None:
    """The type that an extension adds to, if it is a symbol of ours."""
    owners = map(mro.owner_of, evaluation.evaluate_in(program, extension, extension.term.owner))
    return next((owner for owner in owners if owner and owner.term.symbol and not owner.unit.stub), None)


def subclass_flows(program: Program, decl: TypeDecl) -> list[FlowRow]:
    """A class as a receiver of its bases' methods, in languages where those may use what it adds."""
    if decl.unit.rules.typed_externals or not decl.term.bases:
        return []
    near = (*mro.direct_bases(program, decl), *mro.ancestors(program, decl)[1:NEAR_ANCESTORS])
    bases = [a.value for a in near if a.mode is Inheritance.INHERITS]
    texts = slots.encode(Object(decl))
    return [
        (slots.subclass_slot(base.decl), text)
        for base in bases
        if type(base) is Object and not base.decl.unit.stub
        for text in texts
    ]


def declared_overrides(program: Program, decl: TypeDecl) -> Iterator[Pair]:
    """Each method of a type, with each method of its bases that it overrides."""
    rules = decl.unit.rules
    bases, own_names = mro.direct_bases(program, decl), mro.member_names(program, decl)
    roots = (
        names.builtin_object(program, decl.unit.language, rules.root_type)
        if decl.term.symbol or bases
        else ()
    )
    for name in own_names:
        for method in _own_methods(program, Object(decl), name) if name not in rules.constructors else ():
            yield from _along_bases(program, decl, name, method)
            for root in roots:
                yield from _pairs(program, decl, name, method, root)
    # A method that is inherited from one base may implement an interface that another brings.
    for ancestor in mro.ancestors(program, decl)[1:] if len(bases) > 1 else ():
        base = ancestor.value
        if type(base) is not Object or not ancestor.is_supertype:
            continue
        is_interface = base.decl.term.interface
        for name in (
            mro.member_names(program, base.decl) if is_interface or decl.unit.types.has_mixins else ()
        ):
            if name not in own_names and name not in rules.constructors:
                for method in members.methods(program, decl, name):
                    if not method.decl.term.abstract and (
                        is_interface or _is_mixed_in(program, method, base)
                    ):
                        yield from _pairs(program, decl, name, method, base)


def _is_mixed_in(program: Program, method: Callable, base: Object) -> bool:
    """Whether the type that declares a method is no subtype of `base`."""
    owners = [decl for decl, _ in method.env[-1:] if type(decl.term) is terms.Type]
    return any(mro.as_ancestor(program, Object(each), base.decl) is None for each in owners)


def _replaced_fields(
    program: Program, decl: TypeDecl
) -> Iterator[tuple[Decl[terms.Function], Decl[terms.Variable]]]:
    """Each getter of a type, with the fields of its bases whose readers it may serve."""
    for name, member in _own_functions(program, decl):
        if member.term.getter and member.term.symbol:
            for base in [ancestor.value for ancestor in mro.declarers(program, decl, name)]:
                if type(base) is Object and base.decl is not decl and not base.decl.unit.stub:
                    fields = members.member(program, base, name).targets
                    yield from ((member, each) for each in fields if _is_field(each))


def _own_functions(program: Program, decl: TypeDecl) -> list[tuple[str, Decl[terms.Function]]]:
    return [
        (name, member)
        for table in mro.tables(program, decl)
        for name in program.names(table.scope)
        for member in program.bindings(table.scope, name)
        if type(member.term) is terms.Function
    ]


def _is_field(target: object) -> TypeGuard[Decl[terms.Variable]]:
    return type(target) is Decl and type(target.term) is terms.Variable and bool(target.term.symbol)


def _along_bases(program: Program, decl: TypeDecl, name: str, method: Callable) -> Iterator[Pair]:
    """A long line of overrides stops where the last one reached has all the further ancestors as its own."""
    line, count = mro.ancestors(program, decl), 0
    for ancestor in mro.declarers(program, decl, name):
        base = ancestor.value
        if type(base) is Object and base.decl is not decl and ancestor.is_supertype:
            pairs = _pairs(program, decl, name, method, base)
            yield from pairs
            count += bool(pairs)
            if pairs and count >= NEAR_ANCESTORS and not base.decl.unit.stub:
                tail = line[-len(mro.ancestors(program, base.decl)) :]
                if tail[0].identity is base.decl:
                    return


def _pairs(program: Program, decl: TypeDecl, name: str, method: Callable, base: v.Value) -> list[Pair]:
    """A method of `decl` with each method of `base` that it overrides."""
    if type(base) is not Object:
        return []
    types = decl.unit.types
    pairs = [
        (method, each) for each in _own_methods(program, base, name) if types.overrides(program, method, each)
    ]
    return [] if pairs and types.is_static and _is_hidden(program, decl, name, method, base.decl) else pairs


def _is_hidden(program: Program, decl: TypeDecl, name: str, method: Callable, base: TypeDecl) -> bool:
    """Whether a class between `decl` and `base` hides the method, without naming that interface anew."""
    for ancestor in mro.ancestors(program, decl):
        owner = ancestor.value
        if type(owner) is not Object or owner.decl.term.interface:
            continue
        if owner.decl is base or (base.term.interface and _names_interface(program, owner.decl, base)):
            return False
        for own in _own_methods(program, owner, name):
            if own.decl.term.hides and decl.unit.types.same_parameters(program, method, own):
                return True
    return False


def _names_interface(program: Program, decl: TypeDecl, interface: TypeDecl) -> bool:
    named = [base.value for base in mro.direct_bases(program, decl)]
    return any(
        type(b) is Object and b.decl.term.interface and mro.as_ancestor(program, b, interface) for b in named
    )


def _own_methods(program: Program, owner: Object, name: str) -> list[Callable]:
    return [
        Callable(member, (*generics.substitute_env(table.env, owner.env), *owner.env))
        for table, _ in mro.declaring(program, owner.decl, name)
        for member in program.bindings(table.scope, name)
        if type(member.term) is terms.Function
    ]
