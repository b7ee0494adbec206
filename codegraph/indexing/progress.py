"""Reports how far a refresh has come."""

import sys
import time
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeAlias, TypeVar

from codegraph.limits import PROGRESS_DELAY_SECONDS

Progress: TypeAlias = Callable[[str, int, int], object]
"""Takes a stage (`extract`, `resolve` or `link`), the files that are done, and their total."""

Item = TypeVar("Item")


def reported(
    items: Iterable[Item], stage: str, total: int, progress: Progress | bool | None
) -> Iterator[Item]:
    """Pass items on, and count them to a callback or a bar. With None, a bar shows only if it is seen."""
    wants_bar = progress is True or (progress is None and _is_watched())
    show_at = time.monotonic() + PROGRESS_DELAY_SECONDS
    bar: Any = None
    try:
        if total and callable(progress):
            progress(stage, 0, total)
        for done, item in enumerate(items, 1):
            yield item
            if callable(progress):
                progress(stage, done, total)
            elif bar is not None:
                bar.update()
            elif wants_bar and time.monotonic() >= show_at:
                bar = _bar(desc=stage, total=total, initial=done, unit="file", leave=False)
    finally:
        if bar is not None:
            bar.close()


def _is_watched() -> bool:
    return "ipykernel" in sys.modules or bool(sys.stderr and sys.stderr.isatty())


def _bar(**options: Any) -> Any:
    from tqdm import tqdm

    return tqdm(**options)
