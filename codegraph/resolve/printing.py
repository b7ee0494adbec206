"""Terms and values as text, for the authors of plugins."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from enum import Enum
from typing import Any

from msgspec.structs import fields

from codegraph.limits import SPELLED_TERM_DEPTH
from codegraph.plugin import terms
from codegraph.plugin.terms import Ref


def spell(table: Sequence[terms.Term], ref: Ref, depth: int = SPELLED_TERM_DEPTH) -> str:
    """A term as a call of its constructor. A scope, a symbol, or a part past `depth`, goes by its number."""
    term = table[ref]
    is_named = type(term) is terms.Scope or bool(getattr(term, "symbol", ""))
    if not depth or (is_named and depth < SPELLED_TERM_DEPTH):
        return f"#{ref}"

    def text(value: Any) -> str:
        if type(value) is int:
            return spell(table, value, depth - 1) if value else "NOTHING"
        if isinstance(value, dict):
            return "{" + ", ".join(f"{text(name)}: {text(refs)}" for name, refs in value.items()) + "}"
        if isinstance(value, tuple | list):
            return "[" + ", ".join(map(text, value)) + "]"
        return repr(value.value if isinstance(value, Enum) else value)

    shown = [
        text(value) if field.required else f"{field.name}={text(value)}"
        for field in fields(term)
        if (value := getattr(term, field.name)) != field.default
    ]
    return f"{type(term).__name__}({', '.join(shown)})"


def inputs(term: terms.Term) -> Iterator[Ref]:
    """The terms from which a term's value is worked out. A definition stands for itself."""
    if isinstance(term, terms.Variable | terms.Parameter):
        yield from filter(None, [term.type or (term.value if type(term) is terms.Variable else 0)])
    elif type(term) is terms.Call:
        yield term.callee
    elif type(term) is terms.Member:
        yield term.base
    elif type(term) is terms.Extension:
        yield term.owner
    elif not isinstance(term, terms.Name | terms.Expected | terms.Self | terms.Super | terms.Declaration):
        for field in fields(term):
            value = getattr(term, field.name)
            yield from (
                ref for ref in (value if type(value) is tuple else [value]) if type(ref) is int and ref
            )
