"""What the descriptions of frameworks share: tables of names, queries, format strings and shells."""

import functools
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import TypeVar

from codegraph.plugin.findings import Query, Template, merged
from codegraph.plugin.framework import Expression, Rule, Use

_T = TypeVar("_T")

_CONVERSION = re.compile(r"(%(?:\([^()]*\))?[-+#, 0-9.*$\[\]]*[a-zA-Z%])")
_SHELLS = re.compile(r"(.*[/\\])?((ba|da|k|z)?sh|cmd|powershell|pwsh)(\.exe)?")
_VERBATIM = ("%s", "%d", "%v")
_OUT_OF_ORDER = re.compile(r"[*$\[(]")


def named(owners: Iterable[str], *members: str) -> tuple[str, ...]:
    """The qualified name of each member of each package or type."""
    return tuple([f"{owner}.{member}" for owner in owners for member in members])


def under(owners: Iterable[str], table: Mapping[str, _T]) -> dict[str, _T]:
    """A table for each package or type. A key may list several members, with spaces between."""
    return {name: value for keys, value in table.items() for name in named(owners, *keys.split())}


def query(verb: str, *positions: int) -> Rule:
    """The rule for an ORM's method: `verb` on the models at these positions or, with none, its receiver's."""
    return functools.partial(_query, verb, positions)


def _query(verb: str, positions: tuple[int, ...], use: Use) -> Iterator[Query]:
    for given in [use.argument(position) for position in positions] or [use.receiver]:
        yield from (Query(verb, model) for item in given.items for model in item.models)


def is_shell(program: Expression) -> bool:
    """Whether a program is one that runs a script from its command line."""
    return bool(_SHELLS.fullmatch(program.text or ""))


def printf(format: Template, arguments: Iterable[Expression]) -> Template:
    """A format in the style of C, with the text of each argument that a plain `%s`, `%d` or `%v` takes."""
    parts: list[Template] = []
    values = iter(arguments)
    for part in format:
        if not isinstance(part, str):
            # It may hold conversions, so which argument goes with the next one is not known.
            parts.append((part,))
            values = iter(())
            continue
        for position, piece in enumerate(_CONVERSION.split(part)):
            if position % 2 == 0 or piece in ("%%", "%n"):
                parts.append(({"%%": "%", "%n": "\n"}.get(piece, piece),))
                continue
            value = next(values, None)
            parts.append(value.template if value and piece in _VERBATIM else (None,))
            values = iter(()) if _OUT_OF_ORDER.search(piece) else values
    return merged([piece for part in parts for piece in part])
