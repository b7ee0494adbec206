"""The edges that no site spells out: overrides, and the interfaces that a type satisfies by its shape."""

from __future__ import annotations

from collections.abc import Iterator

from codegraph.model import EdgeKind
from codegraph.plugin import terms
from codegraph.plugin.facts import HAS_INTERFACES, structural_key
from codegraph.plugin.language import Language
from codegraph.plugin.terms import Inheritance
from codegraph.resolve.emit import edges
from codegraph.resolve.emit.edges import EdgeWriter
from codegraph.resolve.engine import values as v
from codegraph.resolve.engine.memo import query
from codegraph.resolve.engine.program import Program
from codegraph.resolve.engine.records import FlowRow
from codegraph.resolve.engine.unit import Decl
from codegraph.resolve.engine.values import Callable, Object, Referent, TypeDecl
from codegraph.resolve.infer import evaluation, generics, members, mro, names, signatures, slots

Pair = tuple[Callable, Callable]
"""A method, and the one that it overrides."""


def relate(program: Program, decl: TypeDecl, writer: EdgeWriter) -> None:
    """Write a type's `overrides` edges, and its structural `implements` edges."""
    pairs = list(_declared_overrides(program, decl))
    if decl.term.symbol:
        for interface, methods in _satisfied(program, decl):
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
    bases = [a.value for a in mro.ancestors(program, decl)[1:] if a.mode is Inheritance.INHERITS]
    texts = slots.encode(Object(decl))
    return [
        (slots.subclass_slot(base.decl), text)
        for base in bases
        if type(base) is Object and not base.decl.unit.stub
        for text in texts
    ]


def _declared_overrides(program: Program, decl: TypeDecl) -> Iterator[Pair]:
    rules, types = decl.unit.rules, decl.unit.types
    above = [a.value for a in mro.ancestors(program, decl)[1:] if a.is_supertype]
    roots = (
        names.builtin_object(program, decl.unit.language, rules.root_type)
        if decl.term.symbol or above
        else ()
    )
    own_names = mro.member_names(program, decl)
    for base in v.distinct([*above, *roots]):
        if type(base) is not Object:
            continue
        # An inherited method may implement an interface that only this type names.
        is_interface = base.decl.term.interface
        for name in (
            mro.member_names(program, base.decl)
            if is_interface
            else mro.among_members(program, base.decl, own_names)
        ):
            overridden = _own_methods(program, base, name) if name not in rules.constructors else []
            for method in _methods(program, decl, name, name in own_names) if overridden else ():
                if (name in own_names or not method.decl.term.abstract) and not (
                    types.is_static and _is_hidden(program, decl, name, method, base.decl)
                ):
                    yield from (
                        (method, each) for each in overridden if types.overrides(program, method, each)
                    )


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


def _methods(program: Program, decl: TypeDecl, name: str, own: bool = False) -> list[Callable]:
    if own:
        return _own_methods(program, Object(decl), name)
    found = members.member(program, Object(decl), name)
    declared = [referent.target for referent in found.referents]
    values = [value.value if type(value) is v.Maybe else value for value in found.values]
    return [value for value in values if type(value) is Callable and value.decl in declared]


def _satisfied(program: Program, decl: TypeDecl) -> Iterator[tuple[TypeDecl, list[Pair]]]:
    """The structural interfaces that a type has all the methods of, found through those methods' names."""
    if not (decl.unit.rules.structural_interfaces and _has_interfaces(program, decl.unit.language)):
        return
    line = [a.value.decl for a in mro.ancestors(program, decl) if type(a.value) is Object]
    candidates = list(v.distinct([found for owner in line for found in _sharing_a_method(program, owner)]))
    offered = set(signatures.all_member_names(program, decl)) if candidates else set()
    for interface in candidates:
        pairs = _implementation(program, decl, offered, interface) if interface is not decl else []
        if pairs:
            embedders = _needing(program, decl.unit.language, interface.term.symbol.rpartition(".")[2])
            candidates += [embedder for embedder in embedders if embedder not in candidates]
            if interface.term.symbol and not (decl.term.interface and interface in line):
                yield interface, pairs


@query(on_cycle=False)
def _has_interfaces(program: Program, language: Language) -> bool:
    """Only the answer that there is none depends on this. With any, each is found and read by its name."""
    return program.is_published(language, HAS_INTERFACES, record_hit=False)


@query(on_cycle=())
def _sharing_a_method(program: Program, decl: TypeDecl) -> tuple[TypeDecl, ...]:
    declared = mro.member_names(program, decl)
    return tuple(
        [interface for name in declared for interface in _needing(program, decl.unit.language, name)]
    )


@query(on_cycle=())
def _needing(program: Program, language: Language, name: str) -> list[TypeDecl]:
    return [
        decl for decl in program.published(language, structural_key(name)) if type(decl.term) is terms.Type
    ]


def _implementation(program: Program, decl: TypeDecl, offered: set[str], interface: TypeDecl) -> list[Pair]:
    asked = signatures.all_member_names(program, interface)
    if not offered.issuperset(asked):
        return []
    pairs: list[Pair] = []
    for name in asked:
        for wanted in _methods(program, interface, name):
            foreign = wanted.decl.term.private and _folder(wanted.decl) != _folder(decl)
            having = [m for m in _methods(program, decl, name) if _same_signature(program, m, wanted)]
            if foreign:
                having = [method for method in having if _folder(method.decl) == _folder(wanted.decl)]
            if not having:
                return []
            pairs += [(method, wanted) for method in having]
    return pairs


def _same_signature(program: Program, method: Callable, wanted: Callable) -> bool:
    results = signatures.returned(program, method), signatures.returned(program, wanted)
    types = method.decl.unit.types
    return types.same_parameters(program, method, wanted) and types.same_types(*results)


def _folder(decl: Decl[terms.Declaration]) -> str:
    return decl.unit.path.rpartition("/")[0]
