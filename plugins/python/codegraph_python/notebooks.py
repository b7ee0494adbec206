"""Jupyter notebooks, read as one Python module whose top-level code belongs to its cells.

People see a notebook as a script with a `# %%` line above each cell and no outputs. Lines count in that text.
"""

import json
import re
from bisect import bisect_right
from collections.abc import Iterator
from typing import Any, NamedTuple

from codegraph.plugin import (
    API_VERSION,
    Code,
    Definition,
    FileFacts,
    Host,
    MalformedFile,
    Region,
    SymbolKind,
    Trait,
    assign_top_level,
)

_KERNEL_NAMES = "from IPython import get_ipython; from IPython.display import display\n"
_RUNNING_MAGICS = ("time", "timeit", "prun", "lprun", "mprun", "memit", "capture", "debug", "px", "snakeviz")
_CELL_MAGIC = re.compile(r"\s*%%(\w+)")
# `%magic arguments` or `!command`, which may be assigned to names; or `name?`.
_ESCAPE = re.compile(
    r"(?P<before>[ \t]*(?:[\w.]+(?:, *[\w.]+)* *= *)?)"
    r"(?:%%?(?P<magic>\w+)(?: +(?:-[nrpfsTD] *[\w.]+|-\w+))* *(?P<arguments>.*)|[!?].*|[\w.*]+\?\??[ \t]*$"
    r"|(?:pip|conda) install .*|(?:ls|cd|mkdir|cat) +[\w./~-]+$)"
    r"(?:(?<=\\)\n.*)*",
    re.MULTILINE,
)
_TOKEN = re.compile(
    r"""("{3}|'{3})(?:\\.|[^\\])*?\1|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\\\n|#[^\n]*"""
    r"|(?P<open>[(\[{])|(?P<close>[)\]}])|(?P<end>\n)",
    re.DOTALL,
)


class Cell(NamedTuple):
    """A cell as people read it. `heading` is the line above `text`."""

    number: int
    heading: str
    text: str
    is_code: bool


class Notebook(Host):
    """A `.ipynb` file of format 3 or 4."""

    name = "notebook"
    extensions = (".ipynb",)
    guest = "python"
    api_version = API_VERSION

    def language_of(self, path: str) -> str:
        return "python"

    def text(self, path: str, source: str) -> str:
        return "".join([cell.heading + cell.text for cell in _cells(source)])

    def code(self, path: str, source: str) -> Code:
        regions, offset = [Region(_KERNEL_NAMES)], 0
        for cell in _cells(source):
            offset += len(cell.heading)
            regions += _regions(cell.text, offset) if cell.is_code else ()
            offset += len(cell.text)
        return Code(regions)

    def finish(self, path: str, source: str, facts: FileFacts) -> None:
        cells, line = [facts.definitions[0]], 1
        for cell in _cells(source):
            name, last = f"<cell {cell.number}>", line + cell.text.count("\n")
            if cell.is_code and cell.text.strip():
                cells.append(Definition(name, name, name, SymbolKind.NAMESPACE, line, line, last, ""))
                cells[-1].is_test, cells[-1].traits = cells[0].is_test, (Trait.IMPLICIT,)
            line = last + 1
        facts.definitions += cells[1:]
        starts = [cell.start_line for cell in cells]
        assign_top_level(facts, lambda line: cells[bisect_right(starts, line) - 1])


def _cells(source: str) -> Iterator[Cell]:
    """The cells in order. Those of another language's kernel are not code."""
    try:
        notebook = json.loads(source or "{}")
        metadata = notebook.get("metadata", {})
        language = metadata.get("kernelspec", {}).get("language") or metadata.get("language_info", {}).get(
            "name"
        )
        cells = [cell for sheet in notebook.get("worksheets", [notebook]) for cell in sheet.get("cells", ())]
        texts = [(cell["cell_type"], _joined(cell.get("source", cell.get("input", "")))) for cell in cells]
    except (ValueError, AttributeError, KeyError, TypeError) as error:
        raise MalformedFile(f"not a valid notebook ({error})") from error
    is_python = "python" in str(language or "python").lower()
    for number, (kind, text) in enumerate(texts, 1):
        if kind == "code":
            yield Cell(number, f"# %% cell {number}\n", text, is_python)
        else:
            yield Cell(number, f"# %% cell {number} [{kind}]\n", re.sub(r"(?m)^(?=.)", "# ", text), False)


def _joined(lines: Any) -> str:
    return re.sub(r"\r\n?", "\n", "".join(lines)).removesuffix("\n") + "\n"


def _regions(text: str, offset: int) -> Iterator[Region]:
    """A cell's Python, with a stand-in for each of IPython's escapes."""
    if (magic := _CELL_MAGIC.match(text)) and magic[1] not in _RUNNING_MAGICS:
        return
    start = 0
    while start < len(text):
        if escape := _ESCAPE.match(text, start):
            yield from _stand_in(escape, offset)
            end = text.index("\n", escape.end()) + 1 if escape.end() < len(text) else len(text)
        else:
            end = _statement_end(text, start)
            yield Region(text[start:end], offset + start)
        start = end


def _stand_in(escape: re.Match[str], offset: int) -> Iterator[Region]:
    """`%time f()` runs its argument, and `%run a/b.py` is like a star import. Any other escape is opaque."""
    magic, arguments, at = escape["magic"], escape["arguments"], offset + escape.start("arguments")
    yield Region(escape["before"], offset + escape.start())
    if magic in _RUNNING_MAGICS and arguments and not escape[0].lstrip().startswith("%%capture"):
        yield Region(arguments.removesuffix("\\"), at)
    elif magic == "run" and (script := re.match(r"(?:\./)?((?:\.\./)*)([\w/]+)(?:\.py)?(?:\s|$)", arguments)):
        dots = "." * (1 + len(script[1]) // 3)
        yield from (Region("from "), Region(dots + script[2].replace("/", "."), at), Region(" import *"))
    else:
        yield Region("...")
    yield Region("\n")


def _statement_end(text: str, start: int) -> int:
    """Where a logical line ends. Inside brackets or a string, a line may start with `%` or `!`."""
    depth = 0
    for token in _TOKEN.finditer(text, start):
        depth += (token.lastgroup == "open") - (token.lastgroup == "close")
        if token.lastgroup == "end" and depth <= 0:
            return token.end()
    return len(text)
