"""Methods that are used as properties: `user.name` for a type that declares `getName` and `setName`."""

from __future__ import annotations

from codegraph.plugin import terms
from codegraph.plugin.language import Language
from codegraph.resolve.engine import values as v
from codegraph.resolve.engine.program import Program
from codegraph.resolve.engine.unit import Decl
from codegraph.resolve.engine.values import Callable, Found, Referent, Values
from codegraph.resolve.infer import members, signatures


def as_property(program: Program, language: Language, receivers: Values, name: str, own: Found) -> Found:
    """What reading `name` gives. A getter comes before `own`, unless the reader's language declares that."""
    if any(type(each.target) is Decl and each.target.unit.language is language for each in own.referents):
        return own
    getters = _methods(program, receivers, program.types[language].accessor(name, is_write=False), 0)
    results = [value for getter in getters for value in signatures.returned(program, getter)]
    return Found(v.union(results), _referents(getters)) if results else own


def is_getter(found: Found) -> bool:
    """Whether a look-up is one that `as_property` made of a getter."""
    declared = [getattr(each.target, "term", None) for each in found.referents]
    is_method = all(type(term) is terms.Function and not term.getter for term in declared)
    return bool(declared) and is_method and not found.bindings


def setters(program: Program, language: Language, receivers: Values, name: str) -> tuple[Referent, ...]:
    """The methods that a write to such a property runs."""
    return _referents(_methods(program, receivers, program.types[language].accessor(name, is_write=True), 1))


def _methods(program: Program, receivers: Values, name: str, arity: int) -> list[Callable]:
    found = members.member_of_any(program, receivers, name) if name else v.MISSING
    functions = [each for each in found.values if type(each) is Callable] if found.referents else []
    return [
        each for each in functions if len(each.decl.term.parameters) == arity and not each.decl.term.static
    ]


def _referents(methods: list[Callable]) -> tuple[Referent, ...]:
    return tuple([Referent(each.decl, each.receiver, len(methods) > 1) for each in methods])
