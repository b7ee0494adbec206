"""Turns a file's bytes into the text that frontends and users see, and names content by digest."""

import hashlib


def decode(data: bytes) -> str:
    """The text with `\\n` line ends. It is UTF-8 unless a byte-order mark says UTF-16."""
    import webencodings

    text: str = webencodings.decode(data, "utf-8")[0]
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def content_digest(data: bytes) -> bytes:
    """The id that git gives these bytes, so that a commit can be compared without reading its files."""
    return hashlib.sha1(b"blob %d\0%b" % (len(data), data), usedforsecurity=False).digest()
