"""A file's terms as the resolver holds them. Get a `Unit` from `Program`, which records what is read."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from codegraph.ids import Key, is_stub, symbol_id, symbol_key
from codegraph.plugin.facts import Declarations
from codegraph.plugin.language import Language
from codegraph.plugin.terms import Ref
from codegraph.resolve.engine.invalidation import is_barrel, subject_of

if TYPE_CHECKING:
    from codegraph.resolve.typesystems.base import TypeSystem

_Term = TypeVar("_Term", covariant=True)
_K = TypeVar("_K")
_V = TypeVar("_V")


class Unit:
    """One file's declarations."""

    __slots__ = (
        "decl",
        "facts",
        "is_barrel",
        "keys",
        "language",
        "path",
        "rules",
        "stub",
        "subject",
        "terms",
        "types",
    )

    def __init__(self, path: str, facts: Declarations, language: Language, types: TypeSystem) -> None:
        self.path = path
        self.stub = is_stub(path)
        self.subject = subject_of(path)
        self.facts = facts
        self.is_barrel = not self.stub and is_barrel(facts)
        self.terms: list[Any] = facts.terms
        self.language = language
        self.rules = language.rules
        self.types = types
        decls = LazyDict[Ref, Decl[Any]](lambda ref: Decl(self, ref, self.terms[ref]))
        self.decl: Callable[[Ref], Decl[Any]] = decls.__getitem__
        """The one `Decl` for a term of this file."""
        self.keys = LazyDict[str, Key](lambda symbol: symbol_key(symbol_id(path, symbol)))
        """The key of each of its symbols, by the id within the file."""


class Decl(Generic[_Term]):
    """A term with the file that it belongs to. Compared by identity."""

    __slots__ = ("ref", "term", "unit")

    def __init__(self, unit: Unit, ref: Ref, term: _Term) -> None:
        self.unit = unit
        self.ref = ref
        self.term = term

    def __repr__(self) -> str:
        return f"<{self.unit.path} {getattr(self.term, 'symbol', '') or self.term}>"


class LazyDict(dict[_K, _V]):
    """A dictionary that computes each value when its key is first used."""

    def __init__(self, compute: Callable[[_K], _V]) -> None:
        self._compute = compute

    def __missing__(self, key: _K) -> _V:
        value = self[key] = self._compute(key)
        return value
