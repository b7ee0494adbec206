"""The one resolver: it evaluates the terms of every language, and turns sites into edges.

An answer depends on the repository's facts alone, never on what was resolved before it, and comes
with the keys of all that it read. The resolver loads on first use, so a warm start does not pay for it.
"""

from typing import TYPE_CHECKING, Any

from codegraph.resolve.reads import changed_reads, flow_read

if TYPE_CHECKING:
    from codegraph.resolve.resolver import Resolver

__all__ = ["Resolver", "changed_reads", "flow_read"]


def __getattr__(name: str) -> Any:
    if name != "Resolver":
        raise AttributeError(name)
    from codegraph.resolve.resolver import Resolver

    return Resolver
