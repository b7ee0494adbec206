"""Which files an edit invalidates: fine-grained dependency tracking with early cutoff, as in mypy's daemon.

The resolver gets from one declaration to another only by looking up a name, and `Program` records each
look-up as a read key, misses included. After an edit, `changed_reads` compares the file's old and new
terms name by name. Only the readers of a name that differs are resolved again:

    # shop.py                          # main.py
    def find() -> User: ...            find().save()      reads (shop.py, "find"), (shop.py, "User"),
    class User(Model): ...                                (shop.py, "save"), a miss, and (model.py, "save")

Moving `find`, or editing its body, leaves its term the same, so main.py is left alone. Changing its result
changes (shop.py, "find"). Adding `User.save` changes (shop.py, "save"), which is why misses count.

A key joins two checksums, of a subject and of a name in it. A collision costs a needless resolution, no more.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any
from zlib import crc32

from msgspec.structs import astuple, replace

from codegraph.limits import MIN_BARREL_IMPORTS
from codegraph.plugin.facts import Declarations
from codegraph.plugin.terms import NOTHING, Function, Module, Ref, Scope, Type, Variable

EXISTS = "\0exists"
EDITED = "\0edited"
HEADER = "\0header"
REEXPORT = "::*"
SUBJECT_SHIFT = 32
ANYTHING = 0
"""The key that stands for the reads of work that failed, which are not known. Every edit changes it."""


def file_read(path: str, name: str) -> int:
    """Whatever any scope of a file binds to `name`; `name` may also be a pseudo-name such as `EXISTS`."""
    return subject_of(path) + checksum(name)


def subject_of(path: str) -> int:
    """The part that the keys of one file share. Add the `checksum` of a name to it."""
    return checksum(path) << SUBJECT_SHIFT


def published_read(key: str) -> int:
    """Whatever any file publishes under `key`."""
    return file_read(key, "\0published")


def flow_read(slot: str) -> int:
    """The values that flow into `slot`."""
    return file_read(slot.partition("::")[0], f"\0flow {slot}")


def checksum(text: str) -> int:
    """One half of a key."""
    return crc32(text.encode("utf-8", "surrogatepass"))


def listing(scope: Scope) -> str:
    """The pseudo-name for the list of a scope's names."""
    return f"\0listing {scope.label}"


def by_symbol(symbol: str) -> str:
    """The pseudo-name for the function or type with this id."""
    return f"\0symbol {symbol}"


def is_barrel(facts: Declarations) -> bool:
    """Whether a file's exports fall back on many modules, and on nothing else. See `infer/barrels.py`."""
    exports: Any = facts.terms[facts.exports]
    many = len(exports.fallbacks) >= MIN_BARREL_IMPORTS
    return many and all(type(facts.terms[ref]) is Module for ref in exports.fallbacks)


def reexport_slot(path: str, name: str) -> str:
    """Where a barrel stores the imports that may give it `name`."""
    return f"{path}{REEXPORT}{name}"


def changed_reads(path: str, old: Declarations | None, new: Declarations | None) -> set[int]:
    """The keys whose readers may answer differently once a file's facts go from `old` to `new`."""
    before, after = _entries(path, old), _entries(path, new)
    if old is None or new is None:
        return {*before, *after}
    comparison = _TermComparison(old, new)
    changed = {key for key in before | after if not comparison.same(before.get(key), after.get(key))}
    return changed if old == new else changed | {file_read(path, EDITED)}


def _entries(path: str, facts: Declarations | None) -> dict[int, list[Any]]:
    entries: dict[int, list[Any]] = defaultdict(list)
    if facts is not None:
        for name, entry in _named_entries(facts):
            entries[file_read(path, name)].append(entry)
        for key, refs in facts.published.items():
            entries[published_read(key)].append((refs, facts.tags, facts.package_name))
    return entries


def _named_entries(facts: Declarations) -> Iterator[tuple[str, Any]]:
    yield EXISTS, True
    yield EDITED, True
    yield HEADER, (facts.module, facts.exports, facts.package_name, facts.tags)
    for ref, term in enumerate(facts.terms):
        if type(term) is Scope:
            yield listing(term), list(term.names)
            for name, refs in term.names.items():
                yield name, (term.label, refs)
        elif (type(term) is Function or type(term) is Type) and term.symbol:
            yield by_symbol(term.symbol), ref


class _TermComparison:
    """Compares terms of two tables by structure, through cycles. A scope's names are compared apart."""

    def __init__(self, old: Declarations, new: Declarations) -> None:
        self._old, self._new = _compared_terms(old), _compared_terms(new)
        self._equal: set[tuple[Ref, Ref]] = set()

    def same(self, before: Any, after: Any) -> bool:
        assumed: set[tuple[Ref, Ref]] = set()
        pending = [(before, after)]
        while pending:
            left, right = pair = pending.pop()
            if type(left) is not type(right):
                return False
            if type(left) is int:
                if pair not in self._equal and pair not in assumed:
                    assumed.add(pair)
                    pending.append((_parts(self._old[left]), _parts(self._new[right])))
            elif isinstance(left, tuple | list):
                if len(left) != len(right):
                    return False
                pending += zip(left, right, strict=True)
            elif left != right:
                return False
        self._equal |= assumed
        return True


def _compared_terms(facts: Declarations) -> list[Any]:
    """A barrel's imports are left out, since its readers depend on what it stores about each name."""
    table: list[Any] = facts.terms
    if is_barrel(facts):
        table = table.copy()
        table[facts.exports] = replace(table[facts.exports], fallbacks=None)
    return table


def _parts(term: Any) -> tuple[Any, ...]:
    if type(term) is Scope:
        return Scope, term.label, term.parent, term.fallbacks, term.public
    # Only frameworks read these fields, and they depend on the whole file.
    if type(term) is Function:
        term = replace(term, returned=NOTHING, decorators=())
    elif type(term) is Variable:
        term = replace(term, value=NOTHING if term.type else term.value, decorators=())
    return type(term), *astuple(term)
