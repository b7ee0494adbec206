"""Recognises folders of installed code by the markers that languages name."""

import functools
import re
from collections.abc import Iterable, Sequence


class Dependencies:
    """Matches `Language.dependency_folders`, in which `*` stands for any part of one name."""

    REASON = "skipped: installed dependencies"

    def __init__(self, patterns: Iterable[str]) -> None:
        # A search for each pattern's longest fixed part rules out nearly every path, far sooner.
        self._hints = {pattern: max(re.split(r"[*/]", pattern), key=len) for pattern in patterns}

    def among(self, paths: Sequence[str]) -> set[str]:
        """The folders that these paths show to hold installed code."""
        joined = "\0".join(paths)
        return {
            match[1]
            for pattern, hint in self._hints.items()
            if hint in joined
            for path in paths
            if hint in path and (match := _marker(pattern).match(path))
        }


@functools.cache
def _marker(pattern: str) -> re.Pattern[str]:
    folder, _, marker = pattern.partition("/")
    return re.compile(f"((?:.*?/)??{_glob(folder)})/{_glob(marker or '*')}(?:/|$)", re.DOTALL)


def _glob(pattern: str) -> str:
    return re.escape(pattern).replace(r"\*", "[^/]*")
