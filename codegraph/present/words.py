"""Users' text made fit to show, and the few phrases that every form shares."""

import re
import shlex
import subprocess
import sys
from collections.abc import Sequence

from codegraph.limits import REPR_CHARACTERS

# Control characters, marks that reorder a line, and code points that XML or UTF-8 cannot hold.
_UNSEEN = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]",
)


def visible(text: str) -> str:
    """The text with each character that could act on its surroundings spelled out, as in `\\x1b`."""
    return _UNSEEN.sub(lambda match: ascii(match[0])[1:-1], text)


def one_line(text: str) -> str:
    """The `visible` text, with line breaks and tabs as spaces."""
    return re.sub(r"[\n\t]+ *", " ", visible(text))


def shortened(text: str, length: int = REPR_CHARACTERS) -> str:
    """One line of at most `length` characters. The middle goes, as names and paths end in what matters."""
    text, head = one_line(text), length // 3
    return text if len(text) <= length else f"{text[:head]}…{text[head + 1 - length :]}"


def shell_line(words: Sequence[str]) -> str:
    """A command, quoted for this platform's shell."""
    return " ".join(map(_for_windows, words)) if sys.platform == "win32" else shlex.join(words)


def _for_windows(word: str) -> str:
    """`list2cmdline` quotes only for a space, but cmd and PowerShell also act on `&`, `(` and the like."""
    if re.fullmatch(r"[\w:./\\=-]+|&&", word):
        return word
    return subprocess.list2cmdline([f" {word}"]).replace(" ", "", 1)


def local_name(id: str) -> str:
    """A symbol's id less its file. A file or an external name stays whole."""
    return id.partition("::")[2] or id


def counted(number: int, noun: str) -> str:
    """As in "1 hit" and "1,200 dependencies"."""
    plural = re.sub(r"(?<=[^aeiou])y$", "ie", noun) + "s"
    return f"{number:,} {noun if number == 1 else plural}"


def spaced(name: str) -> str:
    """The name of a class or a field as lower-case words."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", name).lower()
