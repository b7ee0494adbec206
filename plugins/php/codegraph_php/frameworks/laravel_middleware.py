"""Laravel's middleware by name: the aliases and groups of the HTTP kernel, or of `bootstrap/app.php`."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from codegraph.plugin import Expression, Use
from codegraph.plugin.findings import Datum
from codegraph_php.frameworks.reading import class_named, method
from codegraph_php.names import dotted

EVERYWHERE = ""
"""The name of the group that runs for every request."""

_FILES = "**/{Http/Kernel,bootstrap/app}.php"
_COMMENT = re.compile(r"""('[^'\n]*'|"[^"\n]*")|//[^\n]*|#[^\n]*|/\*.*?\*/""", re.DOTALL)
_IMPORT = re.compile(r"^use\s+([\w\\]*?(\w+))(?:\s+as\s+(\w+))?\s*;", re.MULTILINE)
_ITEM = re.compile(r"""(\\?)(\w+)([\w\\]*)::class|['"]([\w.-]+)[^'"]*['"]""")
_LISTS = re.compile(
    r"""['"](?P<key>[\w.-]+)['"]\s*=>\s*(?P<value>[\w\\]+::class|\[[^\]]*)"""
    r"|(?:\$middleware\s*=\s*\[|->(?:append|prepend|use)\()(?P<everywhere>[^\])]*)"
    r"""|->(?:(?P<default>web|api)\(|\w*[gG]roup\(\s*['"](?P<group>[\w.-]+)['"]\s*,)(?P<added>[^)]*)"""
)


def _declared(text: str) -> dict[str, list[str]]:
    """The classes, with a leading backslash, and the further names that each name stands for."""
    code = _COMMENT.sub(lambda match: match[1] or "", text)
    namespace = "".join(re.findall(r"^namespace\s+([\w\\]+)", code, re.MULTILINE)[:1])
    imports = {alias or last: name for name, last, alias in _IMPORT.findall(code)}
    names = defaultdict(list)
    for found in _LISTS.finditer(code):
        name = found["key"] or found["default"] or found["group"] or EVERYWHERE
        if name in ("web", "api") and not found["key"] and name not in names:
            # These add to the framework's own group, which is known only by its name.
            names[name].append(name)
        listed = re.split(
            r"\b(?:remove|replace):", found["value"] or found["everywhere"] or found["added"] or ""
        )
        for root, first, rest, alias in _ITEM.findall(listed[0]):
            start = first if root else imports.get(first, f"{namespace}\\{first}")
            names[name].append(alias or "\\" + dotted(start + rest))
    return dict(names)


def middleware(use: Use, listed: Iterable[Expression | str]) -> list[Datum]:
    """What runs for these classes, closures and names. A name that is not declared stays a name."""
    # In a repository of several applications, the nearest has most of its path in common with this file.
    files = use.read(_FILES, _declared)
    nearest = sorted(files, key=lambda path: _shared_folders(path, use.file))
    names = {name: items for path in nearest for name, items in files[path].items()}

    def by_name(name: str, outer: tuple[str, ...]) -> Iterator[Datum]:
        if name.startswith("\\"):
            yield _of_class(class_named(use, name)) or Datum(actor=name[1:])
        elif name in names and name not in outer:
            yield from (datum for each in names[name] for datum in by_name(each, (*outer, name)))
        elif name:
            yield Datum(actor=name)

    found: list[Datum] = []
    for item in listed:
        name = item if isinstance(item, str) else next(iter(item.template), None) if item.is_text else None
        if isinstance(name, str) and (name or isinstance(item, str)):
            found += by_name(name.partition(":")[0], ())
        elif not isinstance(item, str):
            found.append(_of_class(item) or item.datum("middleware"))
    return found


def _of_class(given: Expression) -> Datum | None:
    return Datum(actor=method(given, "handle").id or given.id) if given.is_class else None


def _shared_folders(one: str, other: str) -> int:
    pairs = zip(one.split("/"), other.split("/"), strict=False)
    return next((count for count, (left, right) in enumerate(pairs) if left != right), 0)
