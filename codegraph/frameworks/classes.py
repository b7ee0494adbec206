"""The repository's classes behind some values: their own, or those that they have as type arguments."""

from __future__ import annotations

from types import UnionType

from codegraph.resolve.engine import values as v
from codegraph.resolve.engine.program import Program
from codegraph.resolve.engine.values import TypeDecl, Values
from codegraph.resolve.infer import generics, mro, signatures


def among(values: Values, kind: type[v.Object | v.Class] | UnionType) -> list[TypeDecl]:
    """The classes of the values of one kind, or else those among their type arguments."""
    values = tuple([each.value if type(each) is v.Maybe else each for each in values])
    for group in (values, () if kind is v.Class else generics.nested(values)):
        decls = [
            each.decl for each in group if isinstance(each, v.Object | v.Class) and isinstance(each, kind)
        ]
        if ours := [decl for decl in decls if decl.term.symbol and not decl.unit.stub]:
            return list(dict.fromkeys(ours))
    return []


def type_arguments(program: Program, values: Values, base: str) -> list[list[TypeDecl]]:
    """What some objects or classes give for each type parameter of the stub class named `base`."""
    for value in generics.instances(program, values, ()):
        for own in generics.bounds(program, value) if type(value) is v.TypeVariable else (value,):
            if type(own) is not v.Object:
                continue
            ancestors = tuple([each.value for each in mro.ancestors(program, own.decl)])
            for ancestor in generics.substitute(ancestors, own.env):
                if type(ancestor) is not v.Object or not ancestor.decl.unit.stub:
                    continue
                if signatures.external_name(ancestor.decl) == base:
                    env = (own if ancestor.decl is own.decl else ancestor).env
                    return [[each.decl for each in given if type(each) is v.Object] for _, given in env]
    return []
