"""What a language's compiler would refuse, as far as `review` and `cycles` ask. Indexing never asks."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from enum import Enum, Flag, auto
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from codegraph.model import Symbol

if TYPE_CHECKING:
    from tree_sitter import Node


class Access(Flag):
    """Who may use a symbol. The outermost type around it always may."""

    OWNER = 0
    SUBTYPES = auto()
    PACKAGE = auto()
    OTHERS = auto()
    ANYONE = SUBTYPES | PACKAGE | OTHERS


class Fate(Enum):
    """What becomes of a call's result."""

    DISCARDED = auto()
    AWAITED = auto()
    HANDED_ON = auto()
    """Returned or passed to other code, which may await it."""
    KEPT = auto()
    """Given a name."""
    CONSUMED = auto()
    """Needed there and then, as a condition or an operand is."""


class Usage(NamedTuple):
    """What a call's context does with its result, and how many values it takes if the language fixes that."""

    fate: Fate
    size: int | None = None


class Checks:
    """Subclass it, and return an instance from `Language.checks`. As it stands, it finds the least."""

    basic_types: ClassVar[Mapping[str, str]] = {}
    """The family of each basic type of the prelude, such as "number". Two families never fit each other."""
    checks_instantiation: ClassVar[bool] = False
    """Whether a class may leave abstract members open, and is refused only when it is instantiated."""
    initialises_with_type: ClassVar[bool] = False
    """Whether the initialiser of a field runs when its type is used, and not when its file is loaded."""

    def is_compiled(self, path: str) -> bool:
        """Whether a type error stops the build. If not, such an error on a new line may be meant."""
        return False

    def requires_arguments(self, path: str, text: str) -> bool:
        """Whether a call in a file with this text fails if it leaves out an argument that has no default."""
        return True

    def is_fallback(self, name: str) -> bool:
        """Whether an outside name is only what the plugin makes of a name that nothing declares."""
        return False

    def initialisers(self, module: Symbol) -> list[str]:
        """The paths of the files that run first when a module is imported, such as those of its packages."""
        return []

    def access(self, symbol: Symbol, owner: Symbol) -> Access:
        """Who may use a symbol that `owner` declares, beyond what failing to import it already says."""
        return Access.ANYONE

    def property_names(self, symbol: Symbol) -> list[str]:
        """The other names by which a template or a form may reach a symbol, as `title` does `getTitle`."""
        return []

    def lists_types(self, name: str) -> bool:
        """Whether the outside member with this last name goes through a program's types, for `unused`."""
        return False

    def is_discovered(self, base: str) -> bool:
        """Whether a library may find and run the classes with this outside base, by reflection."""
        return False

    def is_required(self, member: Symbol) -> bool:
        """Whether a member of an interface must be present in what implements it."""
        return True

    def usages(self, path: str, source: bytes, places: Sequence[tuple[int, int]]) -> Iterator[Usage | None]:
        """The usage of the call that is named at each line and column; None where that is not known."""
        return (None for _ in places)


def calls_at(
    root: Node, source: bytes, places: Sequence[tuple[int, int]], call: str, wrappers: Collection[str]
) -> Iterator[tuple[Node, Node] | None]:
    """For each place, the node of type `call` that is named there, with its parent.

    A call inside `wrappers`, such as parentheses, is given as the outermost of them.
    """
    lines = source.split(b"\n")
    for line, column in places:
        text = b"".join(lines[line - 1 : line]).decode(errors="replace")
        offset = len(text[: column - 1].encode())
        node = root.descendant_for_point_range((line - 1, offset), (line - 1, offset + 1))
        # The name is the callee itself, or the last part of it.
        end = node and node.end_byte
        while node and node.type != call and node.end_byte == end:
            node = node.parent
        if node is None or node.type != call or node.children[0].end_byte != end:
            yield None
            continue
        while (parent := node.parent) and parent.type in wrappers:
            node = parent
        yield (node, parent) if parent else None
