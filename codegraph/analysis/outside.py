"""Names outside the repository, as users write them."""

import posixpath
import re
from collections.abc import Collection, Iterable, Iterator
from difflib import get_close_matches

from codegraph.analysis.snapshot import Snapshot
from codegraph.ids import Key
from codegraph.model import EdgeKind, Symbol, SymbolKind
from codegraph.store.reads import Link, key_of

_PACKAGE_MEMBER = re.compile(r"(?P<package>[a-z@][\w@/-]*(?::\w+)?)(?:\.[\w/-]+)*(?P<last>\.\w+)")


def is_outside_name(graph: Snapshot, text: str) -> bool:
    """Whether a name that matches nothing reads as `package.member`, and not as a slip in one of ours."""
    if not (spelled := _PACKAGE_MEMBER.fullmatch(text)):
        return False
    package, paths = spelled["package"], graph.store.paths.values()
    if any(path.endswith(spelled["last"]) for path in paths):
        return False
    if graph.store.external_names_in(package):
        return True
    ours = {
        *graph.store.names(),
        *(posixpath.splitext(part)[0] for path in paths for part in path.split("/")),
    }
    return not get_close_matches(package.partition("/")[0], ours, 1, cutoff=0.8)


def slips(graph: Snapshot, subjects: Iterable[Symbol]) -> Iterator[str]:
    """A remark for each outside name that nothing uses, if one that is in use is spelled much like it."""
    for symbol in subjects:
        if symbol.kind is SymbolKind.EXTERNAL and not graph.store.count_uses([key_of(symbol)], 1):
            for meant in get_close_matches(symbol.id, graph.store.external_names().values(), 1, cutoff=0.9):
                yield f"Nothing uses {symbol.id}. Did you mean {meant}?"


def member_uses(graph: Snapshot, variables: Collection[Key]) -> Iterator[tuple[str, Link]]:
    """The uses of these outside variables' members, each with its name through the variable.

    The edge leads to the member of the variable's type, so `os.environ.get` is stored as `os._Environ.get`.
    """
    names = graph.store.externals(variables)
    reads = graph.store.links(target=names, kind=[EdgeKind.REFERENCES])
    after = {(x.file, x.line, x.column + len(_last(names[x.target])) + 1): names[x.target] for x in reads}
    nearby = graph.store.links(file={x.file for x in reads}, line={x.line for x in reads})
    uses = [link for link in nearby if link[:3] in after]
    members = graph.store.externals({link.target for link in uses})
    return ((f"{after[x[:3]]}.{_last(members[x.target])}", x) for x in uses if x.target in members)


def _last(name: str) -> str:
    return name.rpartition(".")[2]
