"""Barrels: modules that re-export many others, with `export *` or `import *`.

Searching each import for each name would cost a barrel's size for every importer, and make every importer
depend on every module. So a barrel has an index from each name to the imports that may give it. The
barrel's own resolution depends on all that went into the index, and stores it by name. An importer depends
only on what is stored for the names that it asks for.
"""

from __future__ import annotations

from bisect import bisect
from collections.abc import Sequence

from codegraph.plugin import terms
from codegraph.plugin.facts import members_key
from codegraph.plugin.language import Package
from codegraph.plugin.terms import Ref
from codegraph.resolve.engine import values as v
from codegraph.resolve.engine.invalidation import reexport_slot
from codegraph.resolve.engine.memo import query
from codegraph.resolve.engine.program import Program
from codegraph.resolve.engine.records import FlowRow
from codegraph.resolve.engine.unit import Decl, Unit
from codegraph.resolve.infer import modules

_ANY_OTHER = "*"
"""The index's entry for the imports whose names cannot be listed, such as an outside package."""


def fallbacks_for(program: Program, scope: Decl[terms.Scope], name: str) -> Sequence[Ref]:
    """Those of a scope's fallbacks that may have `name`, in order."""
    unit, key = scope.unit, terms.binding_key(name)
    if not (unit.is_barrel and scope.ref == unit.facts.exports):
        return scope.term.fallbacks
    slots = [reexport_slot(unit.path, each) for each in (key, _ANY_OTHER)]
    index = program.summarised(slots, lambda: _index(program, unit))
    return [scope.term.fallbacks[each] for each in sorted([*index.get(key, ()), *index[_ANY_OTHER]])]


def rows(program: Program, unit: Unit) -> list[FlowRow]:
    """A barrel's index as it is stored, in a form that other imports' coming and going does not change."""
    if not unit.is_barrel:
        return []
    index, imports = _index(program, unit), unit.terms[unit.facts.exports].fallbacks

    def spelled(position: int) -> str:
        return f"{bisect(index[_ANY_OTHER], position)} {unit.terms[imports[position]].specifier}"

    return [(reexport_slot(unit.path, name), "\n".join(map(spelled, found))) for name, found in index.items()]


@query(on_cycle=None)
def _index(program: Program, barrel: Unit) -> dict[str, list[int]]:
    """The positions of the imports that give each name."""
    index: dict[str, list[int]] = {_ANY_OTHER: []}
    for position, ref in enumerate(barrel.terms[barrel.facts.exports].fallbacks):
        offered = _offered(program, barrel, ref)
        for name in [_ANY_OTHER] if offered is None else offered:
            index.setdefault(name, []).append(position)
    return index


def _offered(program: Program, barrel: Unit, start: Ref) -> list[str] | None:
    """The names that one import gives, through further wildcards too; None if they cannot be listed."""
    names: set[str] = set()
    seen, pending = {barrel.path}, [barrel.decl(start)]
    for each in pending:
        if type(each.term) is not terms.Module:
            return None
        module = modules.imported(program, each.unit, each.term.specifier)
        if type(module) is not v.ModuleValue:
            return None
        if isinstance(module.location, Package):
            has_members = program.is_published(module.language, members_key(module.location.name))
            if has_members or modules.stub_name(program, module) is not None:
                return None
            continue
        if module.location.path in seen:
            continue
        seen.add(module.location.path)
        unit = program.header(module.location.path)
        exports = unit.decl(unit.facts.exports)
        if unit.stub:
            return None
        if exports.term.public is not None:
            names.update(exports.term.public)
        else:
            names.update(program.names(exports))
            pending += map((program.whole(unit) if unit.is_barrel else unit).decl, exports.term.fallbacks)
    return sorted(names)
