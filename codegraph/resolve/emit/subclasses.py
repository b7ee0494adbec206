"""Which subclasses add a member that their base lacks, as when a mixin calls `self.render()`.

A base may have thousands of subclasses, so they are indexed by the names that they add. One that only
inherits the member from another subclass is left out: the edge to that one's member covers its overrides.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence

from codegraph.limits import MAX_VALUES
from codegraph.plugin import terms
from codegraph.plugin.language import Language
from codegraph.resolve.engine.memo import query
from codegraph.resolve.engine.program import FlowSource, Program
from codegraph.resolve.engine.values import Object
from codegraph.resolve.infer import members, mro, signatures, slots


@query(on_cycle=())
def adding(
    program: Program, language: Language, slot: str, step: str, flows_into: FlowSource
) -> Sequence[tuple[Object, str]] | None:
    """The subclasses in a slot that add what `step` names, each with the step to take from it.

    `step` is a member's name, a name pattern, or the special methods of an implicit call. None stands for
    more than `MAX_VALUES`, where a wholly computed name would select nearly everything.
    """
    ends = terms.pattern_ends(step)
    is_wholly_computed = ends and not any(map(terms.plain, ends))
    if is_wholly_computed and len(program.flows(flows_into, slot)) > MAX_VALUES:
        return None
    by_name = _by_added_name(program, language, slot, flows_into)
    if ends:
        if is_wholly_computed and sum(map(len, by_name.values())) > MAX_VALUES:
            return None
        return [
            (subclass, name)
            for name, subclasses in by_name.items()
            for subclass in subclasses
            if members.is_selected(program, subclass, name, *ends)
        ]
    types = program.types[language]
    catch_alls = types.fallback_member(step), types.read_interceptor, types.write_interceptor
    methods = step.replace("\n", " ").split(" ")
    names = [terms.binding_key(name) for name in (step, *methods, *catch_alls) if name]
    return list(dict.fromkeys([(subclass, step) for name in names for subclass in by_name.get(name, ())]))


@query(on_cycle={})
def _by_added_name(
    program: Program, language: Language, slot: str, flows_into: FlowSource
) -> Mapping[str, list[Object]]:
    """A subclass adds its own members, and those of its bases that are outside the family."""
    subclasses = [each for each in slots.held(program, language, slot, flows_into) if type(each) is Object]
    family = {subclass.decl for subclass in subclasses}
    by_name = defaultdict(list)
    for subclass in subclasses:
        names = list(mro.member_names(program, subclass.decl))
        for base in [each.value for each in mro.direct_bases(program, subclass.decl)]:
            if type(base) is Object and base.decl not in family and slots.subclass_slot(base.decl) != slot:
                names += signatures.all_member_names(program, base.decl)
        for name in dict.fromkeys(names):
            by_name[name].append(subclass)
    return by_name
