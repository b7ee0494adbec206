"""HTML and SVG elements. A plain string is always escaped on its way in; only `Markup` is not."""

import html
from collections.abc import Iterable
from typing import Any, TypeAlias

from codegraph.present.words import visible


class Markup(str):
    """Text that is HTML already."""


Content: TypeAlias = str | Iterable[Any] | None
"""Text, markup, nothing, or any nesting of those."""


def tag(name: str, *children: Content, **attributes: object) -> Markup:
    """An element. `name` may end in classes, as in `span.site`; `_` in an attribute's name is `-`."""
    name, *classes = name.split(".")
    given = {"class": " ".join(classes) or None, **attributes}
    written = (
        f' {key.replace("_", "-")}="{_escaped(str(value))}"'
        for key, value in given.items()
        if value is not None
    )
    return Markup(f"<{name}{''.join(written)}>{joined(children)}</{name}>")


def joined(content: Content) -> Markup:
    """Several pieces as one."""
    if isinstance(content, str):
        return content if isinstance(content, Markup) else Markup(_escaped(content))
    return Markup("".join(map(joined, content or ())))


def _escaped(text: str) -> str:
    return html.escape(visible(text))
