"""Reads what coverage tools write into one form, a `RunReport`. A format is known by its contents."""

import ast
import gzip
import io
import re
import sqlite3
import zlib
from collections import defaultdict
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import IO, Literal
from xml.parsers import expat

import attrs
import msgspec

from codegraph.errors import EvidenceError
from codegraph.indexing.files.text import decode
from codegraph.limits import MAX_FILE_BYTES, MAX_REPORT_BYTES

FunctionAt = tuple[int, str]
"""A function's first line and its name."""


@attrs.define
class FileReport:
    """What ran in one file, by context. A context names a test, or is empty."""

    lines: dict[str, set[int]] = attrs.field(factory=lambda: defaultdict(set))
    statements: set[int] = attrs.field(factory=set)
    """The lines that could have run."""
    entered: dict[str, set[FunctionAt]] = attrs.field(factory=lambda: defaultdict(set))
    functions: set[FunctionAt] = attrs.field(factory=set)
    """The functions that could have been entered."""
    digest: str = ""
    """The SHA-1 of the source that ran, with `\\n` line ends."""


@attrs.define
class RunReport:
    """One run, with paths as its tool wrote them."""

    format: str
    files: dict[str, FileReport] = attrs.field(factory=lambda: defaultdict(FileReport))
    calls: set[tuple[str, int, str, FunctionAt]] = attrs.field(factory=set)
    """The file and line of each call, and the file and function that it entered."""
    contexts: set[str] = attrs.field(factory=set)
    counts_definitions: bool = False
    """Whether a function's first line counts as run when the function is only defined."""
    counts_blank_lines: bool = False
    by_import_path: bool = False
    """Whether a relative path is a package's import path and a file's name."""
    statements_in: Callable[[str], set[int]] | None = None
    """Finds the statements in a source, for a format that lists only those that ran."""


def read_report(path: Path) -> RunReport:
    """Raises `EvidenceError` for a file that is damaged or of no known format."""
    try:
        if not path.is_file():
            raise EvidenceError(f"There is no file {path}.")
        with path.open("rb") as file:
            data = _bounded(file)
        if data.startswith(b"SQLite format 3\0"):
            return _coverage_py(path)
        text = decode(_bounded(gzip.GzipFile(fileobj=io.BytesIO(data))) if data[:2] == b"\x1f\x8b" else data)
        for opening, read in _TEXT_FORMATS.items():
            if re.match(rf"\s*(?:{opening})", text):
                return read(text.strip())
    except (OSError, EOFError, ValueError, LookupError, TypeError, *_LIBRARY_ERRORS) as error:
        raise EvidenceError(f"{path} cannot be read as a record of a run: {error}.") from error
    raise EvidenceError(
        f"{path} is not a record of a run. codegraph reads coverage.py's data file (.coverage), a Go cover "
        "profile, LCOV, JaCoCo XML, and the output of its own pytest plugin."
    )


def _bounded(file: IO[bytes] | gzip.GzipFile) -> bytes:
    if len(data := file.read(MAX_REPORT_BYTES + 1)) > MAX_REPORT_BYTES:
        raise ValueError(f"it is larger than {MAX_REPORT_BYTES // 2**20} MB")
    return data


def _coverage_py(path: Path) -> RunReport:
    report = RunReport("coverage.py", counts_definitions=True, statements_in=_traced_statements)
    with closing(sqlite3.connect(f"{path.resolve().as_uri()}?immutable=1", uri=True)) as data:
        if (version := data.execute("SELECT version FROM coverage_schema").fetchone()) != (7,):
            raise ValueError(f"its schema is {version}, and codegraph reads that of coverage.py 5 to 7")
        files = {id: report.files[name] for id, name in data.execute("SELECT id, path FROM file")}
        contexts = dict(data.execute("SELECT id, context FROM context"))
        for file, context, bits in data.execute("SELECT file_id, context_id, numbits FROM line_bits"):
            lines = (
                8 * at + bit for at, byte in enumerate(bits) if byte for bit in range(8) if byte >> bit & 1
            )
            files[file].lines[contexts[context]].update(lines)
        for file, context, *ends in data.execute("SELECT file_id, context_id, fromno, tono FROM arc"):
            files[file].lines[contexts[context]].update(line for line in ends if line > 0)
    report.contexts.update(contexts.values())
    return report


def _traced_statements(source: str) -> set[int]:
    """The lines that coverage.py expects to see: each statement's first, but for those that emit no code."""
    try:
        nodes = list(ast.walk(ast.parse(source)))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return set()
    return {
        node.lineno
        for node in nodes
        if isinstance(node, ast.stmt) and not isinstance(node, ast.Global | ast.Nonlocal)
        if not (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant))
        if not (isinstance(node, ast.AnnAssign) and node.value is None)
    }


def _go_profile(text: str) -> RunReport:
    report = RunReport("Go cover profile", counts_blank_lines=True, by_import_path=True)
    for number, line in enumerate(text.split("\n"), 1):
        if block := re.fullmatch(r"(.+):(\d+)\.\d+,(\d+)\.\d+ \d+ (\d+)", line):
            file, lines = report.files[block[1].removeprefix("_")], range(int(block[2]), int(block[3]) + 1)
            if len(lines) > MAX_FILE_BYTES:
                raise ValueError(f"the block in line {number} is longer than any source file")
            # A block's first line is most often also the last of the block before it.
            file.statements.update(lines[1:2] or lines)
            file.lines[""].update(lines if int(block[4]) else ())
        # Profiles are often joined with `cat`.
        elif line and not line.startswith("mode: "):
            raise ValueError(f"line {number} is not a block of a Go cover profile")
    return report


def _lcov(text: str) -> RunReport:
    report = RunReport("LCOV", counts_definitions=True, counts_blank_lines=True)
    context, file = "", None
    # FNDA names its function, and names repeat: the nth count of a name belongs to its nth FN.
    starts: dict[str, list[int]] = defaultdict(list)
    for number, line in enumerate(text.split("\n"), 1):
        tag, colon, value = line.strip().partition(":")
        if tag == "TN":
            report.contexts.add(context := value)
        elif tag == "SF":
            file, starts = report.files[value], defaultdict(list)
        elif tag == "end_of_record":
            file = None
        elif file is None or not colon:
            if tag and not tag.startswith("#"):
                raise ValueError(f"line {number} is not part of an LCOV record")
        elif tag == "DA":
            at, count = value.split(",")[:2]
            file.statements.add(int(at))
            file.lines[context].update([int(at)] * (float(count) > 0))
        elif tag == "FN":
            at, name = re.sub(r"^(\d+),\d+,", r"\1,", value).split(",", 1)
            starts[name].append(int(at))
        elif tag == "FNDA":
            count, name = value.split(",", 1)
            for start in starts[name][:1]:
                starts[name].remove(start)
                file.functions.add((start, name))
                file.entered[context].update([(start, name)] * (float(count) > 0))
    if file is not None:
        raise ValueError("it is cut short: its last record has no end_of_record")
    return report


def _jacoco(text: str) -> RunReport:
    report = RunReport("JaCoCo")
    names: dict[str, str] = {}

    def start(tag: str, attributes: dict[str, str]) -> None:
        if not names and tag != "report":
            raise ValueError("it is not JaCoCo's XML. Another tool's XML is not read: have it write LCOV")
        names[tag] = attributes.get("name", "")
        if tag == "line":
            file = report.files[f"{names['package']}/{names['sourcefile']}".lstrip("/")]
            file.statements.add(int(attributes["nr"]))
            file.lines[""].update([int(attributes["nr"])] * (int(attributes.get("ci", 0)) > 0))

    parser = expat.ParserCreate()
    parser.StartElementHandler = start
    parser.Parse(text, True)
    return report


class _Process(msgspec.Struct):
    files: dict[str, str]
    functions: list[tuple[str, int, str]]
    calls: list[tuple[str, int, int]]
    tests: dict[str, list[int]]


class _Recording(msgspec.Struct):
    codegraph_run: Literal[1]
    processes: list[_Process]


def _recording(text: str) -> RunReport:
    report = RunReport("pytest plugin")
    for process in msgspec.json.decode(text, type=_Recording).processes:
        for path, digest in process.files.items():
            report.files[path].digest = digest
        report.contexts.update(process.tests)
        for context, numbers in process.tests.items():
            for path, line, name in map(process.functions.__getitem__, numbers):
                report.files[path].entered[context].add((line, name))
        for site, at, number in process.calls:
            path, line, name = process.functions[number]
            report.calls.add((site, at, path, (line, name)))
    return report


_LIBRARY_ERRORS = (sqlite3.Error, expat.ExpatError, msgspec.DecodeError, zlib.error)
_TEXT_FORMATS = {"mode: ": _go_profile, "TN:|SF:": _lcov, "<": _jacoco, r'{\s*"codegraph_run"': _recording}
