"""Finding annotations as Spring does: on a class or its supertypes, and on other annotations."""

import re
from collections.abc import Collection, Iterable

from codegraph.plugin import Expression, Use
from codegraph.plugin.findings import Template, merged

_PLACEHOLDER = re.compile(r"[$#]\{[^{}]*\}")


def find(subjects: Iterable[Expression], names: Collection[str]) -> Use | None:
    """The first annotation with one of these names. The repository's own annotations are looked into."""
    for subject in subjects:
        pending, seen = subject.decorators, set()
        for annotation in pending:
            if annotation.name in names:
                return annotation
            if annotation.callee.is_class and (own := annotation.callee.datum().actor) not in seen:
                seen.add(own)
                pending += annotation.callee.decorators
    return None


def hierarchy(type: Expression) -> list[Expression]:
    """A class and its supertypes in the repository, depth first, and the interfaces before a superclass."""
    found: dict[str, Expression] = {}
    pending = [type]
    while pending:
        each = pending.pop()
        if (name := each.datum().actor) not in found:
            found[name] = each
            pending += sorted(each.bases, key=lambda base: not base.is_interface)[::-1]
    return list(found.values())


def configured(text: Template) -> Template:
    """A text in which `${property}` and `#{expression}` are unknown, since settings files are not read."""
    pieces: list[Template] = []
    for part in text:
        literals = _PLACEHOLDER.split(part) if isinstance(part, str) else []
        pieces.append(tuple([each for one in literals for each in (None, one)][1:]) or (part,))
    return merged([part for piece in pieces for part in piece if part != ""])
