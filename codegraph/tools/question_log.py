"""An opt-in local log of the questions asked and the files edited, and the tool that sums it up.

It is a file of JSON lines, to which several processes may append. It holds arguments and paths, no answers.
"""

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Annotated, Any, Self

import attrs
import msgspec

from codegraph.analysis.arguments import listed
from codegraph.analysis.parameters import About, Role
from codegraph.analysis.question import Topic, question
from codegraph.errors import CodegraphError, InvalidArgument
from codegraph.limits import LOG_MEMORY_MINUTES
from codegraph.model import SymbolKind
from codegraph.present.text import Document, Section
from codegraph.tools.repository import Repository, StrPath, real_path

_VARIABLE = "CODEGRAPH_LOG"
_IMPACT_CHECKS = frozenset({"impact", "tests", "callers", "references", "trace"})
_EDIT = "(edit)"


class _LogEntry(msgspec.Struct, omit_defaults=True):
    """`files` are those that were edited, or whose impact was checked."""

    time: Annotated[datetime, msgspec.Meta(tz=True)]
    tool: str
    arguments: dict[str, Any] = {}
    status: str = ""
    files: list[str] = []


@attrs.frozen
class QuestionLog:
    """The log in one file. A log that cannot be written never fails a question."""

    path: Path

    @classmethod
    def chosen(cls, log: bool | StrPath = True) -> Self | None:
        """The log at a path, or for True the one that `CODEGRAPH_LOG` names, if it is set."""
        path = log and os.environ.get(_VARIABLE) if isinstance(log, bool) else log
        return cls(real_path(path)) if path else None

    def edited(self, files: Iterable[StrPath]) -> None:
        """Note that these files on disk have been changed."""
        if paths := [os.path.realpath(file) for file in files]:
            self._append(_LogEntry(datetime.now(UTC), _EDIT, files=paths))

    def asked(self, tool: str, arguments: Mapping[str, object], status: str, repository: Repository) -> None:
        """Note a question, after the edits that its refresh found."""
        self.edited(map(repository.on_disk, repository.take_edited()))
        subjects = listed(arguments.get("name") or []) if tool in _IMPACT_CHECKS and status == "ok" else []
        files = {
            os.path.realpath(repository.on_disk(file))
            for each in subjects
            for file in _files(repository, each)
        }
        self._append(_LogEntry(datetime.now(UTC), tool, dict(arguments), status, sorted(files)))

    def _append(self, entry: _LogEntry) -> None:
        with suppress(OSError, UnicodeError), self.path.open("ab", buffering=0) as file:
            file.write(msgspec.json.encode(entry, enc_hook=str) + b"\n")


def _files(repository: Repository, name: Any) -> Iterator[str]:
    """The file of a symbol, or those of a folder."""
    if graph := repository.graph:
        with suppress(CodegraphError):
            yield graph.symbol(name).file
        with suppress(CodegraphError):
            yield from (module.file for module in graph.symbols(SymbolKind.MODULE, name))


@question(Topic.UPKEEP, "", "questions.jsonl", options=())
def log(
    file: Annotated[str, About("The log, if not CODEGRAPH_LOG.", Role.INPUT, positional=True)] | None = None,
    *,
    repository: Repository,
) -> Document:
    """Sum up the log of questions: which were asked, and whether impact was checked before each edit."""
    source = QuestionLog.chosen(file or True)
    if source is None or not source.path.is_file():
        raise InvalidArgument(f"There is no log. Set {_VARIABLE} to a file's path where questions are asked.")
    lines, entries = source.path.read_bytes().splitlines(), []
    for line in lines:
        with suppress(msgspec.DecodeError):
            entries.append(msgspec.json.decode(line, type=_LogEntry))
    edits = list(_first_edits(sorted(entries, key=lambda entry: entry.time)))
    unchecked = [f"{time:%Y-%m-%d %H:%M} {path}" for time, path, checked in edits if not checked]
    summary = {
        "questions": dict(Counter(entry.tool for entry in entries if entry.tool != _EDIT).most_common()),
        "files_edited": len(edits),
        "impact_checked_first": len(edits) - len(unchecked),
    }
    damaged = len(lines) - len(entries)
    remarks = [f"{damaged} of the log's lines could not be read."] * (damaged > 0)
    return Document([Section("results", "Edited with no check", unchecked)], summary=summary, remarks=remarks)


def _first_edits(entries: Iterable[_LogEntry]) -> Iterator[tuple[datetime, str, bool]]:
    """The first edit of each spell of work on a file, and whether its impact was checked shortly before."""
    recent = timedelta(minutes=LOG_MEMORY_MINUTES)
    checked: dict[str, datetime] = {}
    edited: dict[str, datetime] = {}
    for entry in entries:
        for path in entry.files:
            if entry.tool == _EDIT and not (path in edited and entry.time - edited[path] < recent):
                yield entry.time, path, path in checked and entry.time - checked[path] < recent
            (edited if entry.tool == _EDIT else checked)[path] = entry.time
