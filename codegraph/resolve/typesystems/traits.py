"""Trait systems: a type implements an interface in a block of its own, and nothing is inherited."""

from __future__ import annotations

from codegraph.plugin import terms
from codegraph.resolve.engine.program import Program
from codegraph.resolve.engine.unit import Decl
from codegraph.resolve.engine.values import Callable, Values
from codegraph.resolve.infer import evaluation
from codegraph.resolve.infer.mro import MemberTable
from codegraph.resolve.typesystems.gradual import Gradual


class Traits(Gradual):
    """As in Rust: an `Extension` implements the interface that is its first base.

    That extension's members override the interface's, and yield to the type's other members.
    """

    def overrides(self, program: Program, method: Callable, base: Callable) -> bool:
        return False

    def implemented_by(self, program: Program, extension: Decl[terms.Extension]) -> Values:
        bases = [extension.unit.terms[base].value for base in extension.term.bases]
        return evaluation.evaluate_in(program, extension, bases[0]) if bases else ()

    def competing_tables(self, tables: list[MemberTable]) -> list[tuple[MemberTable, bool]] | None:
        inherent = [table for table in tables if not table.bases]
        if len(inherent) > 1:
            return None
        # Which of several interfaces is meant depends on what is in scope, and on types that we do not infer.
        return [(table, not inherent) for table in inherent or tables]

    def dispatches_through_class(self, owner: terms.Type) -> bool:
        return owner.interface
