"""Reading files that are not source code, on behalf of a rule. Each read is recorded by its glob."""

from __future__ import annotations

import functools
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from codegraph.limits import MAX_KEPT_RESOURCES
from codegraph.resolve.engine.invalidation import file_read
from codegraph.resolve.engine.program import Program

ResourceTexts: TypeAlias = Sequence[tuple[str, str, str]]
"""For each file, in order: its path, its text, and why it could not be read."""


def resource_read(glob: str) -> int:
    """The read key of all the files that match a glob."""
    return file_read(glob, "\0resources")


@functools.lru_cache(MAX_KEPT_RESOURCES)
def _parsed(parse: Callable[[str], Any], text: str) -> Any:
    return parse(text)


class ResourceReader:
    """Parses each resource once for each parser. `fetch` gives the files of a glob."""

    def __init__(self, fetch: Callable[[str], ResourceTexts]) -> None:
        self._fetch = fetch
        self._parsed: dict[tuple[str, object], tuple[dict[str, Any], list[str]]] = {}

    def read(
        self, program: Program, glob: str, parse: Callable[[str], Any]
    ) -> tuple[dict[str, Any], list[str]]:
        """What `parse` makes of each file, by path, and the problem with each that is left out."""
        program.memo.reads.append(resource_read(glob))
        if (glob, parse) not in self._parsed:
            parsed: dict[str, Any] = {}
            problems: list[str] = []
            for path, text, problem in self._fetch(glob):
                try:
                    parsed |= {} if problem else {path: _parsed(parse, text)}
                except Exception as error:
                    problem = " ".join(f"{type(error).__name__}: {error}".split())
                problems += [f"a rule needs {path}, which cannot be read: {problem}"] if problem else []
            self._parsed[glob, parse] = parsed, problems
        return self._parsed[glob, parse]
