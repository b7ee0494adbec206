"""A file's table of terms, in which equal terms are stored, and so evaluated, once."""

from codegraph.model import Reason
from codegraph.plugin.terms import (
    NOTHING,
    UNKNOWN,
    Call,
    First,
    Instance,
    Name,
    Ref,
    Term,
    Union,
    Unknown,
    Variable,
)


class TermTable:
    """The terms of one file. `owner` is the id of the definition that is being lowered."""

    def __init__(self, path: str) -> None:
        self.path = path
        self.owner = ""
        self.terms: list[Term] = [Union(()), Unknown(Reason.UNKNOWN_TYPE)]
        self._refs: dict[Term, Ref] = {term: ref for ref, term in enumerate(self.terms)}
        self._labels: dict[str, int] = {}

    def add(self, term: Term) -> Ref:
        """The index of `term`, shared with every equal term. Each call is its own: it may make an object."""
        end = len(self.terms)
        ref = end if type(term) is Call else self._refs.setdefault(term, end)
        if ref == end:
            self.terms.append(term)
        return ref

    def declaration(self, term: Term) -> Ref:
        """A new index for `term`, which stays distinct from equal terms."""
        self.terms.append(term)
        return len(self.terms) - 1

    def reserve(self) -> Ref:
        """An index for a term that its own parts refer to. Complete it with `fill`."""
        return self.declaration(self.terms[UNKNOWN])

    def fill(self, ref: Ref, term: Term) -> Ref:
        """Put `term` at a reserved index."""
        self.terms[ref] = term
        return ref

    def union(self, *items: Ref) -> Ref:
        """Any of `items`."""
        if len(items) == 1:
            return items[0]
        distinct = tuple(dict.fromkeys(filter(None, items)))
        return distinct[0] if len(distinct) == 1 else self.add(Union(distinct))

    def first(self, *options: Ref) -> Ref:
        """The first of `options` whose value is known."""
        present = tuple(filter(None, options))
        return self.add(First(present)) if len(present) > 1 else self.union(*present)

    def behind(self, type: Ref, value: Ref) -> Ref:
        """What evaluates to `type`, while frameworks follow `value` through it."""
        return self.add(Variable("", type or UNKNOWN, value)) if value and value != type else type

    def builtin(self, name: str) -> Ref:
        """A name of the prelude, whatever shadows it here."""
        return self.add(Name(NOTHING, name))

    def instance(self, builtin: str, *arguments: Ref) -> Ref:
        """A value of one of the prelude's types."""
        return self.add(Instance(self.builtin(builtin), arguments))

    def label(self) -> str:
        """A new name, unique in the file, that edits outside the current definition do not change."""
        count = self._labels[self.owner] = self._labels.get(self.owner, 0) + 1
        return f"{self.owner}@{count}"
