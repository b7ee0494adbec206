"""One change from left to right: what it touched, what it broke, what it affects, and the tests to run."""

from __future__ import annotations

import posixpath
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import TYPE_CHECKING

from codegraph.analysis.changes import SymbolChange
from codegraph.analysis.pictures.record import Card, Picture, PictureBuilder, cited, route_card, symbol_card
from codegraph.model import Confidence, Hit, Symbol, SymbolKind

if TYPE_CHECKING:
    from codegraph.analysis.review import Review

_HEADINGS = ("Touched", "Broken", "Affected", "Routes", "Tests to run")


def change_picture(review: Review) -> Picture:
    """Whatever is affected is joined to the direct user of the change through which it is reached."""
    builder = PictureBuilder(*_HEADINGS)
    touched = _add_touched(builder, review)
    broken = _add_broken(builder, review, touched)
    cards = broken | touched
    affected = [hit for hit in review.impact.production if hit.symbol.id not in cards]
    # A file is affected by importing, which tells nothing that its functions do not.
    affected = [hit for hit in affected if hit.symbol.kind is not SymbolKind.MODULE]
    sources = dict(cards)

    def connect(hit: Hit, card: str, label: str, by_way_of: dict[str, str]) -> None:
        ends = [hit.chain[-1].source, hit.chain[-1].target] if hit.chain else [hit.symbol.id]
        if source := next((by_way_of[id] for id in ends if id in by_way_of), None):
            builder.connect(source, card, label, hit.confidence is Confidence.POSSIBLE)

    for hit in affected:
        card = builder.add("Affected", symbol_card("affected", hit.symbol, hit.line))
        connect(hit, card, "affects" if hit.depth == 1 else f"affects, in {hit.depth} steps,", cards)
        sources[hit.symbol.id] = card
    hits = {hit.symbol.id: hit for hit in reversed(review.impact)}
    for route in review.routes:
        if not route.is_test:
            card = builder.add("Routes", route_card(route))
            run = [symbol.id for symbol in (route.handler, *route.middleware)]
            if own := next((cards[id] for id in run if id in cards), None):
                builder.connect(own, card, "runs for")
            elif reached := next((hits[id] for id in run if id in hits), None):
                connect(reached, card, "runs for", sources)
    files = defaultdict(list)
    for hit in review.tests:
        files[hit.symbol.file].append(hit)
    for file, cases in files.items():
        names = "\n".join(hit.symbol.qualified_name for hit in cases)
        size = f"{len(cases):,} test{'s' * (len(cases) > 1)}"
        first = cases[0].symbol
        card = builder.add(
            "Tests to run",
            Card(file, "test", posixpath.basename(file), size, file, first.line, first, about=names),
        )
        for hit in cases:
            connect(hit, card, "is tested by", sources)
    title = f"From {review.base[:8]} to {review.head[:8] if review.head else 'the working tree'}"
    return builder.picture(title, _remarks(review), review.tests.commands)


def _add_touched(builder: PictureBuilder, review: Review) -> dict[str, str]:
    """Gives the card of each id, earlier ones too. What breaks or affects most comes first."""
    ways: dict[Symbol, str] = {
        **dict.fromkeys(review.added, "added"),
        **dict.fromkeys(review.modified, "modified"),
        **{change.symbol: "new signature" for change in review.signature_changes},
        **{change.symbol: _how_renamed(change) for change in review.renamed},
        **dict.fromkeys(review.removed, "removed"),
    }
    later = {change.before.id: change.symbol.id for change in review.renamed if change.before}
    breaks, uses = (
        Counter(later.get(hit.chain[-1].target, hit.chain[-1].target) for hit in hits if hit.chain)
        for hits in (review.broken, review.impact)
    )
    cards = {}
    for symbol in sorted(
        ways, key=lambda s: (-breaks[s.id], s.is_test, s.kind is SymbolKind.MODULE, -uses[s.id])
    ):
        role = "modified" if ways[symbol] == "new signature" else ways[symbol]
        role = "renamed" if symbol.id in later.values() else role
        detail = f"{ways[symbol]}, {cited(symbol.file, symbol.line)}"
        cards[symbol.id] = builder.add("Touched", symbol_card(role, symbol, detail=detail))
    for route in review.removed_routes:
        card = Card(route_card(route).id, "removed", route.name, "route removed", route.file, route.line)
        builder.add("Touched", card)
    return {old: cards[new] for old, new in later.items()} | cards


def _how_renamed(change: SymbolChange) -> str:
    name = (change.before or change.symbol).name
    return "moved" if name == change.symbol.name else f"was {name}"


def _add_broken(builder: PictureBuilder, review: Review, touched: dict[str, str]) -> dict[str, str]:
    cards: dict[str, str] = {}
    for hit in review.broken:
        possible, reason = hit.confidence is Confidence.POSSIBLE, hit.reason.replace("_", " ")
        detail = f"{'possibly ' * possible}{reason}, {cited(hit.file, hit.line)}"
        place = {"id": f"{hit.file}:{hit.line} {hit.reason}", "file": hit.file, "detail": detail}
        about = getattr(hit, "detail", "")
        card = builder.add("Broken", symbol_card("broken", hit.symbol, hit.line, about=about, **place))
        cards.setdefault(hit.symbol.id, card)
        causes = [edge.target for edge in hit.chain] + [hit.symbol.id]
        if cause := next((touched[id] for id in causes if id in touched), None):
            builder.connect(cause, card, "breaks", possible)
    return cards


def _remarks(review: Review) -> Iterator[str]:
    if not review.files:
        yield "No indexed file has changed."
    else:
        yield from () if review.broken else ["Nothing is seen to break."]
        yield from () if review.tests else ["No test is seen to reach the change."]
    yield from (*review.remarks, *review.tests.doubts)
