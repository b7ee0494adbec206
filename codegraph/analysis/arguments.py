"""Checks of users' arguments. Each error names the argument and what it may be."""

import os
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from codegraph.errors import CodegraphError, InvalidArgument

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


def listed(value: object) -> list[Any]:
    """One value or several."""
    return list(value) if isinstance(value, Iterable) and not isinstance(value, str | bytes) else [value]


def texts(name: str, value: object) -> list[str]:
    """One string or several."""
    return [text(name, item) for item in listed(value)]


def choice(name: str, value: object, allowed: Collection[Choice]) -> Choice:
    """The member of `allowed` that equals `value`."""
    for member in allowed:
        if member == value:
            return member
    raise InvalidArgument(f"{name} must be one of {', '.join(allowed)}, not {value!r}")


def number(name: str, value: object, minimum: int | None = None, maximum: int | None = None) -> int:
    """A whole number within bounds."""
    if type(value) is not int:
        raise InvalidArgument(f"{name} must be a whole number, not {value!r}")
    if minimum is not None and value < minimum:
        raise InvalidArgument(f"{name} must be at least {minimum}, not {value}")
    if maximum is not None and value > maximum:
        raise InvalidArgument(f"{name} must be at most {maximum}, not {value}")
    return value


def path(name: str, value: object) -> Path:
    """A path in the file system."""
    spelled = text(name, os.fspath(value) if isinstance(value, os.PathLike) else value)
    if "\0" in spelled:
        raise InvalidArgument(f"{name} must be a path, not {value!r}")
    return Path(spelled).expanduser()


def table(
    name: str, value: object, shape: type[Table], error: type[CodegraphError], *, strict: bool = True
) -> Table:
    """Plain data, from settings or an argument, as a `shape`."""
    try:
        return msgspec.convert(value, shape, strict=strict)
    except msgspec.ValidationError as cause:
        raise error(f"{name}: {cause}") from cause
