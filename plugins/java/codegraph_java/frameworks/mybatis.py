"""MyBatis: the SQL of a mapper's methods, in annotations or XML, and the base mappers of MyBatis-Plus."""

import re
from collections import ChainMap
from collections.abc import Iterator, Mapping
from functools import partial
from xml.etree import ElementTree

from codegraph.plugin import MAX_PLACEHOLDER_DEPTH, Framework, Use, named, under
from codegraph.plugin.findings import Claim, Effect, Query, Table, Template, merged
from codegraph_java.frameworks.annotations import declared_types, find, methods
from codegraph_java.frameworks.jpa import snake_case
from codegraph_java.frameworks.projects import builds_with, source_root

_PLUS = "com.baomidou.mybatisplus"
_BASES = named(
    [_PLUS], "core.mapper.BaseMapper", "extension.service.IService", "extension.service.impl.ServiceImpl"
)
_OPERATIONS = {
    "selectById selectByIds selectBatchIds selectByMap selectOne selectCount selectList selectMaps selectObjs"
    " selectPage selectMapsPage exists getById getOne list listByIds page count lambdaQuery query": "SELECT",
    "insert save saveBatch": "INSERT",
    "update updateById updateBatchById saveOrUpdate saveOrUpdateBatch lambdaUpdate": "UPDATE",
    "delete deleteById deleteByIds deleteBatchIds deleteByMap remove removeById removeByIds": "DELETE",
}
_STATEMENTS = ("select", "insert", "update", "delete")
_PARAMETER = re.compile(r"#\{[^{}]*\}")
_SUBSTITUTION = re.compile(r"\$\{[^{}]*\}")

_Mapper = dict[str, ElementTree.Element]
"""A file's root by its namespace, and its statements and fragments by full name."""


def _annotated(use: Use) -> Iterator[Claim]:
    """MyBatis joins the strings with spaces."""
    parts = merged([part for line in use.argument(None, "value").items for part in (" ", *line.template)][1:])
    if len(parts) == 1 and isinstance(parts[0], str) and parts[0].lstrip().startswith("<script>"):
        parts = (_text(ElementTree.fromstring(parts[0].strip()), "", {}),)
    yield Effect(
        "sql", merged([each for part in parts for each in (_sql(part) if isinstance(part, str) else (part,))])
    )


def _mappers(use: Use) -> Iterator[Claim]:
    """An interface is a mapper because an XML file has its name as the namespace."""
    is_used = builds_with(use, "mybatis", "ibatis")
    for interface in declared_types(use) if is_used or use.file.endswith(("Mapper.java", "Dao.java")) else ():
        files, namespace = use.read("*.xml", _parse), interface.qualified_name
        paths = [path for path, elements in files.items() if namespace in elements]
        if not paths:
            continue
        # Where several projects have a mapper of this name, the interface's own project counts.
        paths.sort(key=lambda path: source_root(path) == source_root(use.file))
        elements = ChainMap(*[files[path] for path in (*reversed(paths), *files)])
        for method in methods(interface):
            if (
                element := elements.get(f"{namespace}.{method.name}")
            ) is not None and element.tag in _STATEMENTS:
                yield Effect("sql", _sql(_text(element, namespace, elements)), of=method.id)


def _parse(text: str) -> _Mapper:
    if not re.search(r"<mapper\s+namespace\b", text):
        return {}
    root = ElementTree.fromstring(text.strip())
    namespace = root.get("namespace", "")
    return {namespace: root} | {
        f"{namespace}.{each.get('id')}": each for each in root if each.tag in (*_STATEMENTS, "sql")
    }


def _text(
    element: ElementTree.Element,
    namespace: str,
    fragments: Mapping[str, ElementTree.Element],
    within: tuple[str, ...] = (),
) -> str:
    """The statement with every optional part, and the first of each choice."""
    if element.tag == "include":
        name = element.get("refid", "")
        name = name if name in fragments else f"{namespace}.{name}"
        if name not in fragments or name in within or len(within) >= MAX_PLACEHOLDER_DEPTH:
            return "${}"
        return _text(fragments[name], name.rpartition(".")[0], fragments, (*within, name))
    children = element[:1] if element.tag == "choose" else element
    inner = [
        ("" if each.tag == "selectKey" else _text(each, namespace, fragments, within), each.tail or "")
        for each in children
    ]
    text = " ".join(" ".join([element.text or "", *[part for pair in inner for part in pair]]).split())
    if element.tag in ("where", "set", "trim"):
        text = re.sub(r"^(?:and|or)\b|,$", "", text, flags=re.IGNORECASE)
    keyword = element.tag if element.tag in ("where", "set") else ""
    before, after = (
        element.get("prefix") or element.get("open") or keyword,
        element.get("suffix") or element.get("close"),
    )
    return " ".join(filter(None, (before, text, after)))


def _sql(text: str) -> Template:
    """`#{name}` is a bound parameter, and `${name}` is text that is put in."""
    literals = _SUBSTITUTION.split(_PARAMETER.sub("?", text))
    return merged([part for literal in literals for part in (None, literal)][1:])


def _inherited(verb: str, use: Use) -> Iterator[Claim]:
    owner = use.receiver or use.enclosing.owner
    for entity in [each for base in _BASES for each in owner.type_arguments(base)[-1:] if each.is_class][:1]:
        table = find([entity], [f"{_PLUS}.annotation.TableName"])
        name = table.argument(None, "value").text if table else None
        yield Table(((name or snake_case(entity.name)).strip("`"),), entity.id)
        yield Query(verb, (entity.id,))


MYBATIS = Framework(
    "mybatis",
    "java",
    rules={
        **under(["org.apache.ibatis.annotations"], {"Select Insert Update Delete": _annotated}),
        **under(_BASES, {names: partial(_inherited, verb) for names, verb in _OPERATIONS.items()}),
    },
    types=frozenset({f"{_PLUS}.annotation.TableName"}),
    conventions={"*.java": _mappers},
)
