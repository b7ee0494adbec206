"""Records of runs as their readers see them."""

from datetime import datetime

import attrs

from codegraph.display import Displayed


@attrs.frozen
class Run(Displayed):
    """A record of a real run, read from the file `source` that `tool` wrote.

    Of the `functions` that it measured, some `ran`. It knows what `tests` tests ran, and `calls` calls.
    `stale` holds the ids of its symbols whose code has changed since; `left_out` says what could not be used.
    """

    id: str
    tool: str
    source: str
    added: datetime
    functions: int
    ran: int
    tests: int
    calls: int
    stale: tuple[str, ...] = ()
    left_out: tuple[str, ...] = ()
