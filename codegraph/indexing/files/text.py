"""Turns a file's bytes into the text that frontends and users see, and names content by digest."""

import codecs
import hashlib
from contextlib import suppress

from codegraph.plugin.language import Language

_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


def decode(data: bytes, language: Language | None = None) -> str:
    """The text with `\\n` line ends. A byte-order mark gives the encoding; or else the language; or UTF-8."""
    import webencodings

    text = None
    if language and not data.startswith(_MARKS):
        with suppress(Exception):
            text = language.decode(data)
    if text is None:
        text = str(webencodings.decode(data, "utf-8")[0])
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def content_digest(data: bytes) -> bytes:
    """The id that git gives these bytes, so that a commit can be compared without reading its files.

    CRLF counts as LF, and a UTF-8 mark as nothing. So a checkout on Windows equals its commit.
    """
    data = data.removeprefix(codecs.BOM_UTF8)
    if b"\r" in data and not data.startswith(_MARKS):
        data = data.replace(b"\r\n", b"\n")
    return hashlib.sha1(b"blob %d\0%b" % (len(data), data), usedforsecurity=False).digest()
