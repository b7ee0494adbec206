"""Fills a text with as many pieces as a budget holds, and says what did not fit."""

from collections import Counter
from collections.abc import Iterable

import attrs


@attrs.frozen
class Piece:
    """Some lines that go under a `heading`, whole or not at all. `noun` counts it if it is left out."""

    heading: str
    text: str
    noun: str
    order: int = 0
    """Its place under the heading, where that is not the order in which the pieces are offered."""


class Packer:
    """Takes pieces while they fit. Headings come in the order given, and then as they are first used."""

    def __init__(self, characters: int, headings: Iterable[str] = ()) -> None:
        self.room = characters
        self._sections: dict[str, list[Piece]] = {heading: [] for heading in headings}
        self._taken: dict[Piece, bool] = {}

    def offer(self, pieces: Iterable[Piece], most: float | None = None) -> None:
        """Take pieces in turn, up to `most` characters, until one is too long."""
        floor, is_full = 0 if most is None else max(self.room - most, 0), False
        for piece in pieces:
            if self._taken.setdefault(piece, False):
                continue
            size = len(piece.text) + 1 + (0 if self._sections.get(piece.heading) else len(piece.heading) + 2)
            if not (is_full := is_full or self.room - size < floor):
                self.room -= size
                self._taken[piece] = True
                self._sections.setdefault(piece.heading, []).append(piece)

    @property
    def left_out(self) -> dict[str, int]:
        """How many pieces were offered and never taken, by their noun."""
        return dict(Counter(piece.noun for piece, is_taken in self._taken.items() if not is_taken))

    @property
    def text(self) -> str:
        """The pieces that were taken."""
        return "\n\n".join(
            "\n".join([heading, *(piece.text for piece in sorted(pieces, key=lambda piece: piece.order))])
            for heading, pieces in self._sections.items()
            if pieces
        )
