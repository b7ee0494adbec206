"""A review or a check for the places where people read one: Markdown, SARIF and GitHub's annotations.

Each is made from a `Document`. `locate` gives the path of a file from the top of its checkout.
"""

import json
import re
from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeAlias
from urllib.parse import quote

from codegraph.limits import COMMENT_ROWS, MAX_LINE_CHARACTERS, REPR_CHARACTERS
from codegraph.present.document import Command, Document, Section, place_of
from codegraph.present.rows import View, spans
from codegraph.present.words import counted, one_line, shortened, spaced

Locate: TypeAlias = Callable[[str], str]

_SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json"
_ANNOTATIONS = {"error": "error", "warning": "warning", "note": "notice"}


class _Finding(NamedTuple):
    rule: str
    level: str
    message: str
    file: str
    line: int


def markdown(document: Document, locate: Locate = str) -> str:
    """A short comment: the verdict, what needs attention, and the rest folded away."""
    findings = [finding.level for finding in _findings(document, locate)]
    errors, warnings = findings.count("error"), findings.count("warning")
    verdict = f"{counted(errors, 'fault')} to fix" if errors else "nothing is certain to be broken"
    blocks = [f"### codegraph: {verdict}" + f", {counted(warnings, 'warning')}" * (warnings > 0)]
    for section in document.sections:
        if section.rows and section.level:
            blocks.append(f"**{section.title} ({section.total})**\n\n{_list(section, locate)}")
        elif section.rows:
            summary = f"<summary>{section.title} ({section.total})</summary>"
            blocks.append(f"<details>{summary}\n\n{_list(section, locate)}\n\n</details>")
    return "\n\n".join([*blocks, *map(_prose, document.remarks)]) + "\n"


def sarif(document: Document, locate: Locate = str) -> str:
    """A SARIF 2.1.0 log with one run."""
    findings = list(_findings(document, locate))
    rules = sorted({finding.rule for finding in findings})
    results = [
        {
            "ruleId": finding.rule,
            "ruleIndex": rules.index(finding.rule),
            "level": finding.level,
            # Brackets would make a link, and braces a placeholder.
            "message": {"text": re.sub(r"([{}])", r"\1\1", re.sub(r"([\\\[\]])", r"\\\1", finding.message))},
            "locations": [
                {
                    "physicalLocation": {
                        "artifactLocation": {"uri": quote(finding.file)},
                        "region": {"startLine": max(finding.line, 1)},
                    }
                }
            ],
        }
        for finding in findings
    ]
    described = [{"id": rule, "shortDescription": {"text": spaced(rule).capitalize()}} for rule in rules]
    run = {"tool": {"driver": {"name": "codegraph", "rules": described}}, "results": results}
    return json.dumps({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}, indent=2) + "\n"


def annotations(document: Document, locate: Locate = str) -> str:
    """Workflow commands, which GitHub shows beside the lines of a pull request."""

    def escaped(text: str, special: str = "%\r\n") -> str:
        return "".join(f"%{ord(each):02X}" if each in special else each for each in text)

    return "".join(
        f"::{_ANNOTATIONS[level]} file={escaped(file, _IN_PROPERTY)},line={max(line, 1)},"
        f"title={escaped(spaced(rule), _IN_PROPERTY)}::{escaped(message)}\n"
        for rule, level, message, file, line in _findings(document, locate)
    )


_IN_PROPERTY = "%\r\n:,"
FORMATS = {"markdown": markdown, "sarif": sarif, "github": annotations}


def _findings(document: Document, locate: Locate) -> Iterator[_Finding]:
    for section in document.sections:
        for row in section.rows if section.level else ():
            if place := place_of(row):
                rule = getattr(row, "rule", section.name) if section.name != "broken" else row.reason
                message = f"{section.title}: {_text(row, section)}"
                yield _Finding(rule, section.level_of(row), message, locate(place[0]), place[1])


def _text(row: object, section: Section) -> str:
    return one_line(" ".join(text for _, text in spans(row, View(section.shows))))


def _list(section: Section, locate: Locate) -> str:
    items = []
    for row in section.rows[:COMMENT_ROWS]:
        place, text = place_of(row), _text(row, section)
        if isinstance(row, Command) and len(text) > MAX_LINE_CHARACTERS:
            items.append("- A command that is too long for a comment. Run `codegraph review` for it.")
            continue
        cited = _code(f"{locate(place[0])}:{place[1]}") + " " if place else ""
        items.append(
            f"- {cited}{_code(text if isinstance(row, Command) else shortened(text, 2 * REPR_CHARACTERS))}"
        )
    rest = section.total - len(items)
    return "\n".join(items + [f"- and {rest:,} more"] * (rest > 0))


def _code(text: str) -> str:
    """Nothing in a code span is markup, a link or a mention."""
    text = one_line(text)
    fence = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    return f"{fence} {text} {fence}" if "`" in text else f"`{text}`"


def _prose(text: str) -> str:
    """A remark is ours, but may quote the user. A word that is not plain is set as code."""
    return " ".join(
        word if re.fullmatch(r"[A-Za-z0-9']+[.,:;]?", word) else _code(word) for word in text.split()
    )
