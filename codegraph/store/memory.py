"""What is worked out from one state of the store, kept from one question to the next."""

from collections.abc import Callable
from functools import cached_property, wraps
from typing import Any, Protocol, TypeAlias, TypeVar

Memory: TypeAlias = dict[object, Any]
"""Threads share it, so a table in it may only gain entries, each of them whole."""


class _Remembering(Protocol):
    memory: Memory


_Owner = TypeVar("_Owner", bound=_Remembering)
_T = TypeVar("_T")


def lasting(method: Callable[[_Owner], _T]) -> cached_property[_T]:
    """A cached property that is also kept in its owner's `memory`."""

    @wraps(method)
    def recall(self: _Owner) -> _T:
        value: _T = (
            self.memory[method] if method in self.memory else self.memory.setdefault(method, method(self))
        )
        return value

    return cached_property(recall)
