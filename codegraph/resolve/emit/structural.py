"""Structural interfaces: those that a type implements just by having their methods.

Interfaces are published under the sorted names of their methods, and each prefix of that list is marked.
That makes a trie, which a type walks with its own names. So it meets only the interfaces whose names it has,
however many others share a method such as `Close`. Of those, it checks the ones with its own signature.
"""

from __future__ import annotations

from collections.abc import Iterator

from codegraph.plugin import terms
from codegraph.plugin.facts import structural_key, structural_prefix_key
from codegraph.plugin.language import Language
from codegraph.resolve.engine import values as v
from codegraph.resolve.engine.memo import query
from codegraph.resolve.engine.program import Program
from codegraph.resolve.engine.unit import Decl
from codegraph.resolve.engine.values import Callable, Object, TypeDecl, Values
from codegraph.resolve.infer import members, mro, signatures

Pair = tuple[Callable, Callable]
"""A method, and the one that it overrides."""


def satisfied(program: Program, decl: TypeDecl) -> Iterator[tuple[TypeDecl, list[Pair]]]:
    """The structural interfaces that a type has all the methods of, each with those methods."""
    language = decl.unit.language
    if not (decl.unit.rules.structural_interfaces and _has_interfaces(program, language)):
        return
    line = [a.value.decl for a in mro.ancestors(program, decl) if type(a.value) is Object]
    if not any(_starts_a_key(program, owner) for owner in line):
        return
    offered = sorted(signatures.all_member_names(program, decl))
    candidates = [
        interface
        for names in _keys_within(program, language, (), offered)
        for interface in _with_like_signature(program, decl, names)
    ]
    for interface in candidates:
        pairs = _implementation(program, decl, offered, interface) if interface is not decl else []
        if pairs:
            embedders = _published(program, language, (interface.term.symbol.rpartition(".")[2],))
            candidates += [embedder for embedder in embedders if embedder not in candidates]
            if interface.term.symbol and not (decl.term.interface and interface in line):
                yield interface, pairs


@query(on_cycle=False)
def _has_interfaces(program: Program, language: Language) -> bool:
    return program.is_published(language, structural_prefix_key(()), record_hit=False)


@query(on_cycle=False)
def _starts_a_key(program: Program, decl: TypeDecl) -> bool:
    return any(_is_prefix(program, decl.unit.language, (name,)) for name in mro.member_names(program, decl))


@query(on_cycle=False)
def _is_prefix(program: Program, language: Language, names: tuple[str, ...]) -> bool:
    return program.is_published(language, structural_prefix_key(names))


def _keys_within(
    program: Program, language: Language, prefix: tuple[str, ...], names: list[str]
) -> Iterator[tuple[str, ...]]:
    """The nodes of the trie below `prefix` that use only these sorted names."""
    for position, name in enumerate(names):
        if _is_prefix(program, language, longer := (*prefix, name)):
            yield longer
            yield from _keys_within(program, language, longer, names[position + 1 :])


@query(on_cycle=())
def _published(program: Program, language: Language, names: tuple[str, ...]) -> list[TypeDecl]:
    return [d for d in program.published(language, structural_key(*names)) if type(d.term) is terms.Type]


def _with_like_signature(program: Program, decl: TypeDecl, names: tuple[str, ...]) -> list[TypeDecl]:
    """The interfaces under `names`, less those whose first method surely has another signature."""
    interfaces = _published(program, decl.unit.language, names)
    if len(interfaces) < 2 or (own := _fingerprint(program, decl, names[0])) is None:
        return interfaces
    groups = _by_fingerprint(program, decl.unit.language, names)
    return [*groups.get(own, ()), *groups.get(None, ())]


@query(on_cycle={})
def _by_fingerprint(
    program: Program, language: Language, names: tuple[str, ...]
) -> dict[object, list[TypeDecl]]:
    groups: dict[object, list[TypeDecl]] = {}
    for interface in _published(program, language, names):
        groups.setdefault(_fingerprint(program, interface, names[0]), []).append(interface)
    program.memo.group_reads()
    return groups


def _fingerprint(program: Program, decl: TypeDecl, name: str) -> object:
    """What is equal for all methods of one signature; None if this one might match any."""
    methods = members.methods(program, decl, name)
    if len(methods) != 1:
        return None
    parameters = signatures.parameters(methods[0].decl)
    if any(parameter.term.passing is terms.Passing.REST for parameter in parameters):
        return None
    taken = [signatures.nth_parameter(program, methods[0], position) for position in range(len(parameters))]
    return _type_names([*taken, signatures.returned(program, methods[0])])


def _type_names(types: list[Values]) -> object:
    names = list(map(_type_name, types))
    return None if None in names else tuple(names)


def _type_name(values: Values) -> object:
    match values:
        case ():
            return ()
        case (Object(decl, ()),) if decl.term.symbol and not decl.term.type_parameters:
            return decl
        case (Object(decl, env),) if decl.term.symbol and 0 < len(env) == len(decl.term.type_parameters):
            return (inner := _type_names([each for _, each in env])) and (decl, inner)
        case (v.TupleValue(items),):
            return _type_names(list(items))
        case (v.External(name) as value,) if v.is_known(value):
            return name.rpartition(".")[2]
    return None


def _implementation(program: Program, decl: TypeDecl, offered: list[str], interface: TypeDecl) -> list[Pair]:
    asked = signatures.all_member_names(program, interface)
    if not all(name in offered for name in asked):
        return []
    pairs: list[Pair] = []
    for name in asked:
        for wanted in members.methods(program, interface, name):
            having = [m for m in members.methods(program, decl, name) if _same_signature(program, m, wanted)]
            if wanted.decl.term.private and _folder(wanted.decl) != _folder(decl):
                # Only a method that is embedded from the interface's own package can implement it.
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
