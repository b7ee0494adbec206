"""Recognises folders of installed code by the markers that languages name."""

import re
from collections.abc import Iterable, Sequence


class Dependencies:
    """Matches `Language.dependency_folders`, in which `*` stands for any part of one name."""

    REASON = "skipped: installed dependencies"

    def __init__(self, patterns: Iterable[str]) -> None:
        markers = {pattern: pattern.partition("/") for pattern in patterns}
        self._markers = [
            re.compile(f"((?:.*?/)??{_glob(folder)})/{_glob(marker or '*')}(?:/|$)", re.DOTALL)
            for folder, _, marker in markers.values()
        ]
        # A search for each pattern's longest fixed part rules out nearly every path, far sooner.
        hints = [max(re.split(r"[*/]", pattern), key=len) for pattern in markers]
        self._hints = re.compile("|".join(map(re.escape, hints)) or "(?!)")

    def among(self, paths: Sequence[str]) -> set[str]:
        """The folders that these paths show to hold installed code."""
        if not (hinted := list(filter(self._hints.search, paths))):
            return set()
        return {match[1] for marker in self._markers for match in map(marker.match, hinted) if match}


def _glob(pattern: str) -> str:
    return re.escape(pattern).replace(r"\*", "[^/]*")
