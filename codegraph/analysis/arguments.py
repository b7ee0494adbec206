"""Checks of users' arguments. Each error names the argument and what it may be."""

import os
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import TypeVar

import msgspec

from codegraph.errors import CodegraphError, InvalidArgument
from codegraph.model import Confidence

Choice = TypeVar("Choice", bound=str)
Table = TypeVar("Table")


def text(name: str, value: object) -> str:
    """A string that holds more than white space."""
    if not isinstance(value, str) or not value.strip():
        raise InvalidArgument(f"{name} must be a string that is not empty, not {value!r}")
    try:
        value.encode()
    except UnicodeEncodeError:
        raise InvalidArgument(f"{name} must be valid Unicode, not {value!r}") from None
    return value


def optional_text(name: str, value: object) -> str | None:
    """Such a string, or None."""
    return None if value is None else text(name, value)


def texts(name: str, value: object) -> list[str]:
    """One string or several."""
    several = isinstance(value, Iterable) and not isinstance(value, str | bytes)
    return [text(name, item) for item in (value if several else [value])]  # type: ignore[attr-defined]


def choice(name: str, value: object, allowed: Collection[Choice]) -> Choice:
    """The member of `allowed` that equals `value`."""
    for member in allowed:
        if member == value:
            return member
    raise InvalidArgument(f"{name} must be one of {', '.join(sorted(allowed))}, not {value!r}")


def choices(name: str, value: object, allowed: Collection[str]) -> list[str] | None:
    """One member of `allowed` or several; None stands for all."""
    return None if value is None else [choice(name, item, allowed) for item in texts(name, value)]


def bound(name: str, value: object) -> int | None:
    """A whole number from 1, or None for no bound."""
    if value is None or (type(value) is int and value >= 1):
        return value
    raise InvalidArgument(f"{name} must be a whole number from 1, or None for no bound, not {value!r}")


def path(name: str, value: object) -> Path:
    """A path in the file system."""
    spelled = text(name, os.fspath(value) if isinstance(value, os.PathLike) else value)
    if "\0" in spelled:
        raise InvalidArgument(f"{name} must be a path, not {value!r}")
    return Path(spelled).expanduser()


def table(name: str, value: object, shape: type[Table], error: type[CodegraphError]) -> Table:
    """Plain data, from settings or an argument, as a `shape`."""
    try:
        return msgspec.convert(value, shape)
    except msgspec.ValidationError as cause:
        raise error(f"{name}: {cause}") from cause


def allows_possible(confidence: object) -> bool:
    """Whether a `confidence` argument asks for possible edges as well as exact ones."""
    return choice("confidence", confidence, list(Confidence)) is Confidence.POSSIBLE
