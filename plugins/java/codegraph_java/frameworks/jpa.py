"""JPA entities, with the `EntityManager` and Spring Data repositories that read and write them."""

import re
from collections.abc import Iterable, Iterator

from codegraph.plugin import Expression, Framework, Use, named, under
from codegraph.plugin.findings import ById, Claim, Query, Table, spelled
from codegraph_java.frameworks.annotations import class_named, find, hierarchy, methods, package_of
from codegraph_java.frameworks.projects import builds_with

_JPA = ("jakarta.persistence", "javax.persistence")
_DATA = "org.springframework.data"
_ENTITY = named(_JPA, "Entity")
_TABLE = (*named(_JPA, "Table"), f"{_DATA}.relational.core.mapping.Table")
_RELATIONS = named(_JPA, "OneToOne", "ManyToOne", "OneToMany", "ManyToMany", "ElementCollection")
_MANAGERS = (*named(_JPA, "EntityManager"), "org.hibernate.Session")
_REPOSITORIES = (
    *named(
        [f"{_DATA}.repository"],
        "Repository",
        "CrudRepository",
        "ListCrudRepository",
        "PagingAndSortingRepository",
    ),
    *named([f"{_DATA}.repository"], "ListPagingAndSortingRepository", "reactive.ReactiveCrudRepository"),
    *named([f"{_DATA}.jpa.repository"], "JpaRepository", "JpaSpecificationExecutor"),
    f"{_DATA}.r2dbc.repository.R2dbcRepository",
)
_INHERITED = (
    "save saveAll saveAndFlush saveAllAndFlush findById findAll findAllById findOne findBy getById getOne"
    " getReferenceById exists existsById count delete deleteById deleteAll deleteAllById deleteAllInBatch"
    " deleteAllByIdInBatch deleteInBatch"
)
_VERBS = {
    "find|read|get|query|search|stream|count|exists|refresh": ("SELECT",),
    "delete|remove": ("DELETE",),
    "persist": ("INSERT",),
    "save|merge": ("INSERT", "UPDATE"),
}
_CASCADES = {"INSERT": "PERSIST", "UPDATE": "MERGE", "DELETE": "REMOVE"}
_JPQL_NAME = re.compile(r"\b(?:from|join(?:\s+fetch)?|update)\s+([\w.]+)", re.IGNORECASE)


def snake_case(name: str) -> str:
    """Spring Boot's name for a table: `PetType` is `pet_type`."""
    return re.sub(r"(?<=[a-z\d])(?=[A-Z][a-z\d])", "_", name).lower()


def _entity(use: Use) -> Iterator[Claim]:
    if use.name in _ENTITY or not find([use.subject], _ENTITY):
        yield Table((_table_of(use, use.subject),), use.subject.id, tracked=use.name in _ENTITY)


def _table_of(use: Use, entity: Expression) -> str:
    """Unless its root says otherwise, a hierarchy of entities has one table."""
    root = ([each for each in hierarchy(entity) if find([each], _ENTITY)] or [entity])[-1]
    strategy = find([root], named(_JPA, "Inheritance"))
    if strategy is None or strategy.argument(None, "strategy").name in ("", "SINGLE_TABLE"):
        entity = root
    names = [
        given.argument(None, "name", "value").text
        for kind in (_TABLE, _ENTITY)
        if (given := find([entity], kind))
    ]
    return _physical(use, next(filter(None, names), entity.name))


def _physical(use: Use, name: str) -> str:
    is_boot = builds_with(use, "spring-boot", "spring.boot", "springframework.boot")
    return (snake_case(name) if is_boot else name).strip('`"[]')


def _queries(
    use: Use, verb: str, entity: Expression, of: str = "", joins: Iterable[str] = ()
) -> Iterator[Claim]:
    """A read also loads the eager relations and the `joins`, and a write follows the cascades."""
    reached, seen = [entity], {entity.id}
    for each in reached:
        yield Query(verb, (each.id,), of)
        for name in each.fields:
            field = each.field(name)
            relation = find([field], _RELATIONS)
            if relation is None or not (name in joins or _follows(relation, verb)):
                continue
            link = find([field], named(_JPA, "JoinTable", "CollectionTable"))
            if link and (table := link.argument(None, "name").text):
                yield Table((_physical(use, table),))
                yield Query(verb, (_physical(use, table),), of)
            reached += [other for other in field.classes if other.id not in seen]
            seen.update(other.id for other in reached)


def _follows(relation: Use, verb: str) -> bool:
    if verb == "SELECT":
        return (
            relation.argument(None, "fetch").name or ("EAGER" if relation.method.endswith("ToOne") else "")
        ) == "EAGER"
    return any(each.name in ("ALL", _CASCADES[verb]) for each in relation.argument(None, "cascade").items)


def _by_name(use: Use, name: str, entities: list[Expression], of: str = "") -> Iterator[Claim]:
    for verb in next((verbs for start, verbs in _VERBS.items() if re.match(start, name)), ()):
        for entity in entities:
            loads = not name.startswith(("count", "exists"))
            yield from _queries(use, verb, entity, of) if loads else [Query(verb, (entity.id,), of)]


def _jpql(use: Use, text: str, known: list[Expression], of: str = "") -> Iterator[Claim]:
    """JPQL names entities, and the relations that it joins as `alias.field`."""
    verb, names = (text.upper().split() or [""])[0], _JPQL_NAME.findall(text)
    joins = [name.rpartition(".")[2] for name in names if "." in name]
    for position, name in enumerate(names):
        name = name.rpartition(".")[2]
        options = [*[each for each in known if each.name == name], use.lookup(name)]
        options += [class_named(use, f"{package_of(each)}.{name}") for each in known]
        for entity in [each for each in options if each.is_class][:1]:
            if verb in ("UPDATE", "DELETE") and position == 0:
                yield Query(verb, (entity.id,), of)
            else:
                yield from _queries(use, "SELECT", entity, of, joins)


def _entities_of(repository: Expression) -> list[Expression]:
    return [each for base in _REPOSITORIES for each in repository.type_arguments(base)[:1] if each.is_class][
        :1
    ]


def _repository(use: Use) -> Iterator[Claim]:
    """Spring implements each abstract method from a fragment, or its `@Query`, or else its name."""
    repository = use.subject
    entities = _entities_of(repository)
    custom = _fragments(use, repository)
    for method in methods(repository):
        for implementation in custom.get(method.name, []) if method.is_abstract else ():
            yield ById(implementation.id, "calls", of=method.id)
        query = find([method], [f"{_DATA}.jpa.repository.Query"])
        if not method.is_abstract or method.owner.id != repository.id or method.name in custom:
            continue
        if query is None:
            yield from _by_name(use, method.name, entities, method.id)
        elif query.argument(None, "nativeQuery").text != "true":
            text = spelled(query.argument(None, "value").template)
            yield from _jpql(
                use, text.replace("#{#entityName}", "".join(e.name for e in entities)), entities, method.id
            )


def _fragments(use: Use, repository: Expression) -> dict[str, list[Expression]]:
    """The methods of each class that is named like one of a repository's interfaces, with `Impl` added."""
    found: dict[str, list[Expression]] = {}
    for interface in hierarchy(repository):
        for package in (package_of(interface), f"{package_of(interface)}.impl"):
            for method in methods(class_named(use, f"{package}.{interface.name}Impl")):
                found.setdefault(method.name, []).append(method)
    return found


def _inherited(use: Use) -> Iterator[Claim]:
    yield from _by_name(use, use.method, _entities_of(use.receiver))


def _managed(use: Use) -> Iterator[Claim]:
    yield from _by_name(use, use.method, use.argument(0).classes[:1])


def _created(use: Use) -> Iterator[Claim]:
    yield from _jpql(use, spelled(use.argument(0).template), use.argument(1).classes)


JPA = Framework(
    "jpa",
    "java",
    rules={
        **dict.fromkeys((*_ENTITY, *_TABLE), _entity),
        **under(_REPOSITORIES, {_INHERITED: _inherited}),
        **under(
            _MANAGERS,
            {"find get getReference refresh persist save saveOrUpdate merge remove delete": _managed},
        ),
        **under(_MANAGERS, {"createQuery": _created}),
        **under(
            named(_JPA, "criteria.CriteriaQuery"),
            {"from": lambda use: _by_name(use, "find", use.argument(0).classes)},
        ),
    },
    subclasses=dict.fromkeys(_REPOSITORIES, _repository),
    types=frozenset(
        {
            *_RELATIONS,
            *named(
                _JPA,
                "JoinTable",
                "CollectionTable",
                "Inheritance",
                "InheritanceType",
                "FetchType",
                "CascadeType",
            ),
            f"{_DATA}.jpa.repository.Query",
        }
    ),
    results={
        **{f"{jpa}.EntityManager.getCriteriaBuilder": f"{jpa}.criteria.CriteriaBuilder" for jpa in _JPA},
        **{f"{jpa}.criteria.CriteriaBuilder.createQuery": f"{jpa}.criteria.CriteriaQuery" for jpa in _JPA},
        **{f"{jpa}.EntityManagerFactory.createEntityManager": f"{jpa}.EntityManager" for jpa in _JPA},
        **under(["org.hibernate.SessionFactory"], {"getCurrentSession openSession": "org.hibernate.Session"}),
    },
)
