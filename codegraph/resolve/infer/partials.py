"""Partial types: one type that is declared in several parts, perhaps in several files."""

from __future__ import annotations

from codegraph.plugin import terms
from codegraph.plugin.language import Candidate
from codegraph.resolve.engine.memo import query
from codegraph.resolve.engine.program import Program
from codegraph.resolve.engine.unit import Unit
from codegraph.resolve.engine.values import TypeDecl


def primary(program: Program, decl: TypeDecl) -> TypeDecl:
    """The declaration that stands for the whole type."""
    return parts(program, decl)[0] if decl.term.partial else decl


@query(on_cycle=())
def parts(program: Program, decl: TypeDecl) -> list[TypeDecl]:
    """All the parts of a partial type. The shortest path is first: `Form.cs`, not `Form.Designer.cs`."""
    published = program.published(decl.unit.language, decl.term.extension_key)
    home = compilation(program, decl.unit)
    found = [d for d in published if type(d.term) is terms.Type and compilation(program, d.unit) == home]
    return sorted(found, key=lambda part: (len(part.unit.path), part.unit.path))


def compilation(program: Program, unit: Unit) -> str:
    """The project that compiles a file."""
    return unit.language.compilation_of(Candidate(unit.path, unit.facts.tags), program.config(unit.language))
