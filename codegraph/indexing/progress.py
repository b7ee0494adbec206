"""Reports how far a refresh has come."""

import io
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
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
    with ExitStack() as shown:
        if total and callable(progress):
            progress(stage, 0, total)
        for done, item in enumerate(items, 1):
            yield item
            if callable(progress):
                progress(stage, done, total)
            elif bar is not None:
                bar.update()
            elif wants_bar and time.monotonic() >= show_at:
                bar = shown.enter_context(
                    _bar(desc=stage, total=total, initial=done, unit="file", leave=False)
                )


def _is_watched() -> bool:
    return _in_notebook() or bool(sys.stderr and sys.stderr.isatty())


def _in_notebook() -> bool:
    ipython = sys.modules.get("IPython")
    return hasattr(ipython and ipython.get_ipython(), "kernel")


def _bar(**options: Any) -> Any:
    from tqdm import tqdm

    return tqdm(file=_NotebookLine(), ascii=False, ncols=80, **options) if _in_notebook() else tqdm(**options)


class _NotebookLine(io.StringIO):
    """One line of a cell's output that is redrawn, and is empty once the bar is closed.

    A notebook would save all that a bar writes to standard error.
    """

    def __init__(self) -> None:
        super().__init__()
        self._display = sys.modules["IPython"].display.display({}, raw=True, display_id=True)

    def write(self, text: str) -> int:
        line = text.strip()
        self._display.update({"text/plain": line} if line else {}, raw=True)
        return len(text)
