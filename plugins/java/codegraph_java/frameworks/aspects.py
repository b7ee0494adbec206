"""Aspects whose pointcut is one of the repository's annotations, which then stands for their advice."""

import re
from collections.abc import Iterator

from codegraph.plugin import Expression, Use, named
from codegraph.plugin.findings import ById
from codegraph_java.frameworks.annotations import class_named, find
from codegraph_java.frameworks.projects import spring_framework
from codegraph_java.names import method_name

_ASPECTJ = ["org.aspectj.lang.annotation"]
_POINTCUT = named(_ASPECTJ, "Pointcut")


def _advice(use: Use) -> Iterator[ById]:
    advice, text = use.subject, _pointcut(use)
    for name in re.findall(r"(\w+)\(\)", text):
        shared = find(advice.owner.field(method_name(name)).items, _POINTCUT)
        text += _pointcut(shared) if shared else ""
    for name in re.findall(r"@(?:annotation|within)\(\s*([\w.]+)", text):
        if (annotation := _annotation(use, name)).is_class:
            yield ById(advice.id, "calls", of=annotation.id)


def _pointcut(use: Use) -> str:
    return use.argument(None, "value", "pointcut").text or ""


def _annotation(use: Use, name: str) -> Expression:
    """A pointcut names it in full, or by the parameter that receives it."""
    types = [each.type for each in use.subject.parameters if each.name == name]
    return types[0] if types else class_named(use, name)


ASPECTS = spring_framework(
    rules=dict.fromkeys(
        named(_ASPECTJ, "Before", "Around", "After", "AfterReturning", "AfterThrowing"), _advice
    ),
    types=frozenset(_POINTCUT),
)
