"""Entity Framework Core: the table of each entity, and the queries and changes that reach it."""

import re
from collections.abc import Iterator

from codegraph.plugin import Expression, Framework, Rule, Use, named, plain, query, under
from codegraph.plugin.findings import Claim, Query, Table, spelled
from codegraph_csharp.frameworks.attributes import attributes, find, hierarchy

EF = "Microsoft.EntityFrameworkCore"
_CONTEXT, _SET, _QUERYABLE = f"{EF}.DbContext", f"{EF}.DbSet", "System.Linq.IQueryable"
_EXTENSIONS = f"{EF}.EntityFrameworkQueryableExtensions"
(_TABLE,) = attributes("System.ComponentModel.DataAnnotations.Schema", "Table")
_CHANGES = {
    "Add AddAsync AddRange AddRangeAsync": "INSERT",
    "Update UpdateRange": "UPDATE",
    "Remove RemoveRange": "DELETE",
}
_BULK = {"ExecuteDelete": "DELETE", "ExecuteUpdate": "UPDATE"}
_READS = (
    "Select SelectMany Where OrderBy OrderByDescending GroupBy Join Take Skip Distinct OfType ToList ToArray"
    " ToDictionary First FirstOrDefault Single SingleOrDefault Any All Count LongCount Sum Min Max"
    " AsEnumerable AsQueryable AsNoTracking AsTracking AsAsyncEnumerable IgnoreQueryFilters TagWith"
    " Include ExecuteDelete ExecuteUpdate"
)
_OPERATORS = {f"{name}{suffix}" for name in _READS.split() for suffix in ("", "Async")}

# What may name a table, from the weakest to the strongest.
_CLASS, _PROPERTY, _ATTRIBUTE, _FLUENT = range(4)


def _table(use: Use, entity: Expression, name: str, priority: int) -> Iterator[Claim]:
    if given := find([entity], _TABLE)[: priority < _ATTRIBUTE]:
        name, priority = spelled(given[0].argument(0).template), _ATTRIBUTE
    elif priority < _ATTRIBUTE and any(use.read("*.{csproj,props}", _has_naming_conventions).values()):
        name = re.sub(r"(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "_", name).lower()
    yield Table((name,), entity.id, tracked=True, priority=priority)


def _has_naming_conventions(project: str) -> bool:
    return "EFCore.NamingConventions" in project


def _context(use: Use) -> Iterator[Claim]:
    """A hierarchy of entities has the table of its root."""
    members = {name: use.subject.field(name) for name in use.subject.fields if name == plain(name)}
    sets = {name: entity for name, each in members.items() if each.is_a(_SET) for entity in each.classes[:1]}
    for name, entity in sets.items():
        line = [each.id for each in hierarchy(entity)]
        root = max(
            (other for other in sets if sets[other].id in line), key=lambda other: line.index(sets[other].id)
        )
        yield from _table(use, entity, name if sets[root].id == entity.id else root, _PROPERTY)


def _configured(use: Use) -> Iterator[Claim]:
    given = use.type_arguments or use.subject.type_arguments(f"{EF}.IEntityTypeConfiguration")
    for entity in [each for each in given if each.is_class]:
        yield from _table(use, entity, entity.name, _CLASS)


def _named(use: Use) -> Iterator[Claim]:
    for entity in use.receiver.classes[: use.argument(0).is_a("System.String")]:
        yield from _table(use, entity, spelled(use.argument(0).template), _FLUENT)


def _query(verb: str, *positions: int) -> Rule:
    """As `query`, and in a generic repository the entity is the one that its callers have for `T`."""

    def rule(use: Use) -> Iterator[Claim]:
        yield from query(verb, *positions)(use)
        for given in [use.argument(position) for position in positions] or [use.receiver]:
            yield from (Query(verb, model) for model in given.type_parameter_models)

    return rule


def _operator(use: Use) -> Iterator[Claim]:
    """A query is cited once, at its first operator."""
    source, earlier = use.receiver, use.receiver.made_by
    if use.method == "Include":
        yield from _included(use)
    if use.method == "Join" and use.argument(0).is_a(_QUERYABLE):
        yield from _query("SELECT", 0)(use)
    if source.is_a(_QUERYABLE) and not (earlier and earlier.method in _OPERATORS):
        verbs = [_BULK.get(each.method.removesuffix("Async")) for each in (use, *use.sequels)]
        yield from _query(next(filter(None, verbs), "SELECT"))(use)


def _included(use: Use) -> Iterator[Claim]:
    return (Query("SELECT", (each.id,)) for each in use.argument(0).returned.classes)


def _found(use: Use) -> Iterator[Claim]:
    return (Query("SELECT", (each.id,)) for each in use.type_arguments)


ENTITY_FRAMEWORK = Framework(
    "entity-framework",
    "csharp",
    rules={
        **dict.fromkeys(
            named(["System.Linq.Enumerable", "System.Linq.Queryable", _EXTENSIONS], *_OPERATORS), _operator
        ),
        **under(
            [_SET],
            {"Find FindAsync": _query("SELECT"), **{names: _query(verb) for names, verb in _CHANGES.items()}},
        ),
        **under(
            [_CONTEXT],
            {"Find FindAsync": _found, **{names: _query(verb, 0) for names, verb in _CHANGES.items()}},
        ),
        **under([f"{EF}.RelationalEntityTypeBuilderExtensions"], {"ToTable ToView": _named}),
        f"{EF}.ModelBuilder.Entity": _configured,
        f"{_EXTENSIONS}.ThenInclude": _included,
    },
    subclasses={_CONTEXT: _context, f"{EF}.IEntityTypeConfiguration": _configured},
    types=frozenset({_TABLE}),
)
