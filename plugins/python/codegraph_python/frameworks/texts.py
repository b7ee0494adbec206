"""How the standard library's functions build a string from others."""

import string
from collections.abc import Callable, Iterable

from codegraph.plugin import Use, printf, under
from codegraph.plugin.findings import Template, merged

_UNKNOWN: Template = (None,)


def _sum(use: Use) -> Template:
    return (*(use.receiver.template or _UNKNOWN), *(use.argument(0).template or _UNKNOWN))


def _percent(use: Use) -> Template:
    """`"a %s" % value`. The keys of a dictionary are not kept, so what they fill in is unknown."""
    return printf(use.receiver.template, use.argument(0).items)


def _format(use: Use) -> Template:
    try:
        fields = list(string.Formatter().parse(use.receiver.text or "{?}"))
    except ValueError:
        return _UNKNOWN
    pieces: list[Template] = []
    for position, (literal, name, specifier, conversion) in enumerate(fields):
        pieces.append((literal,))
        if name is not None:
            automatic = sum(earlier[1] == "" for earlier in fields[:position])
            value = (
                use.argument(int(name or automatic))
                if (name or "0").isdecimal()
                else use.argument(None, name)
            )
            pieces.append(value.template if value and not specifier and not conversion else _UNKNOWN)
    return _chained(pieces)


def _join(use: Use) -> Template:
    """A list may be filled in a loop or a branch, so its items stand for the start of the text alone."""
    items, separator = use.argument(0).items, use.receiver.template
    return _chained([piece for item in items for piece in (separator, item.template)][1:]) or _UNKNOWN


def _path(use: Use) -> Template:
    """`urljoin(base, path)` and its kin, where the later parts are taken to extend the first."""
    text: Template = ()
    for part in [use.receiver] * (use.method in ("__truediv__", "joinpath")) + use.arguments:
        added = part.template or _UNKNOWN
        has_slash = not text or str(text[-1]).endswith("/") or str(added[0]).startswith("/")
        text = merged((*text, *(() if has_slash else ("/",)), *added))
    return text


def _receiver(use: Use) -> Template:
    text = use.receiver.text
    return use.receiver.template if text is None else (getattr(text, use.method)(use.argument(0).text),)


def _argument(use: Use) -> Template:
    return use.argument(0).template


def _unknown(use: Use) -> Template:
    return _UNKNOWN


def _chained(pieces: Iterable[Template]) -> Template:
    return merged(part for piece in pieces for part in piece if part != "")


TEXTS: dict[str, Callable[[Use], Template]] = {
    **under(["builtins.str"], {"__add__": _sum, "__mod__": _percent, "format": _format, "join": _join}),
    **under(["builtins.str"], {"strip": _receiver, "lstrip": _receiver, "rstrip": _receiver}),
    "builtins.str.replace": _unknown,
    "builtins.str": _argument,
    "textwrap.dedent": _argument,
    **dict.fromkeys(("os.path.join", "posixpath.join", "urllib.parse.urljoin"), _path),
    **under(["pathlib.PurePath"], {"__truediv__": _path, "joinpath": _path}),
}
