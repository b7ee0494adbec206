"""Notes as their readers see them."""

from datetime import datetime

import attrs

from codegraph.display import Displayed


@attrs.frozen
class Note(Displayed):
    """What a person or an agent attached to the symbol whose id is `symbol`.

    A note with a `target` is a link, of a `kind` that its author chose. A note is `stale` if the code of
    a symbol has changed since it was written, and `orphaned` if the graph no longer has that symbol.
    """

    id: str
    symbol: str
    text: str
    tags: tuple[str, ...]
    kind: str
    target: str | None
    author: str
    written: datetime
    stale: bool = False
    orphaned: bool = False
