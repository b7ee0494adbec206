"""Tolerant readers for the data in manifests. A field of the wrong type counts as absent."""

from typing import Any

import pyjson5


def json_object(text: str) -> dict[str, Any]:
    """The object in a JSON file, which may have comments. Raises `ValueError` for anything else."""
    try:
        # TypeScript accepts a configuration that holds nothing but comments.
        values = pyjson5.decode(f"[{text}\n]")
    except pyjson5.Json5Exception as error:
        raise ValueError(f"not valid JSON: {error.message}") from error
    data = values[0] if values else {}
    if len(values) > 1 or not isinstance(data, dict):
        raise ValueError("not a JSON object")
    return data


def table(value: Any) -> dict[str, Any]:
    """The value if it is an object, or else an empty one."""
    return value if isinstance(value, dict) else {}


def strings(value: Any) -> list[str]:
    """Every string in a value, however it is nested."""
    if isinstance(value, str):
        return [value]
    items = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return [text for item in items for text in strings(item)]
