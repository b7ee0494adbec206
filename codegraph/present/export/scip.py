"""The graph as a SCIP index, which code browsers read for "go to definition" and "find references".

It holds definitions, the exact edges that are cited at a name, and what implements what. Field numbers are
those of `scip.proto`.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from importlib.metadata import version

from codegraph.analysis.cursor import NAME, is_named
from codegraph.analysis.kinds import CALLABLES, HIERARCHY, TYPES
from codegraph.analysis.lookup import in_source_order
from codegraph.analysis.question import question
from codegraph.analysis.snapshot import Snapshot
from codegraph.ids import Key
from codegraph.model import EdgeKind, Symbol, SymbolKind, Trait
from codegraph.store.reads import key_of

_UTF8, _CHARACTERS = 1, 3
_DEFINITION, _IMPORT, _WRITE, _GENERATED, _TEST = 0x1, 0x2, 0x4, 0x10, 0x20
_ROLES: dict[str, int] = {EdgeKind.IMPORTS: _IMPORT, EdgeKind.WRITES: _WRITE}
_KINDS = {
    SymbolKind.CLASS: 7,
    SymbolKind.CONSTANT: 8,
    SymbolKind.ENUM: 11,
    SymbolKind.FIELD: 15,
    SymbolKind.FUNCTION: 17,
    SymbolKind.INTERFACE: 21,
    SymbolKind.METHOD: 26,
    SymbolKind.MODULE: 29,
    SymbolKind.NAMESPACE: 30,
    SymbolKind.STRUCT: 49,
    SymbolKind.TYPE: 54,
    SymbolKind.VARIABLE: 61,
}
_MODULE_NAME = re.compile(r"""(["'`]).*?\1|[\w.$\\]+""")


@question()
def scip_index(graph: Snapshot) -> bytes:
    """The bytes of an `Index` message. Raises `NoSource` for a graph that was loaded from an export."""
    writer, root = _IndexWriter(graph), graph.index.root
    tool = _field(1, "codegraph") + _field(2, version("codegraph-core"))
    metadata = _field(2, tool) + _field(3, root.as_uri() if root else "file:///") + _field(4, _UTF8)
    modules = in_source_order(graph.store.load(graph.store.paths).values())
    documents = [_field(2, writer.document(module)) for module in modules]
    outside = sorted(name for key, name in writer.names.items() if not graph.store[key].file)
    return b"".join([_field(1, metadata), *documents, *(_field(3, _field(1, name)) for name in outside)])


class _IndexWriter:
    def __init__(self, graph: Snapshot) -> None:
        self._graph = graph
        self.names: dict[Key, str] = {}
        self._taken: Counter[str] = Counter()
        self._bases: dict[Key, set[Key]] = defaultdict(set)
        for source, target, _ in graph.store.ends(kind=HIERARCHY):
            self._bases[source].add(target)
        for symbol in in_source_order(graph.store.symbols().values()):
            self._name(key_of(symbol))

    def document(self, module: Symbol) -> bytes:
        """A file that does not read as it is saved, such as a notebook, brings its text along."""
        text = self._graph.index.text(module.file)
        symbols = in_source_order(self._graph.store.symbols(file=[key_of(module)]).values())
        lines = text.split("\n")
        occurrences = dict.fromkeys([*self._definitions(symbols, lines), *self._uses(module, lines)])
        return b"".join(
            [
                _field(1, module.file),
                *(_field(2, each) for each in occurrences),
                *(_field(3, self._information(each)) for each in symbols),
                _field(4, module.language),
                _field(5, text) * (text != self._graph.index.read(module.file)),
                _field(6, _CHARACTERS),
            ]
        )

    def _definitions(self, symbols: list[Symbol], lines: list[str]) -> Iterator[bytes]:
        for symbol in symbols:
            line = min(symbol.line, len(lines)) - 1
            written = re.search(rf"(?<!\w){re.escape(symbol.name)}(?!\w)", lines[line])
            span = written.span() if written and symbol.kind is not SymbolKind.MODULE else (0, 0)
            roles = _DEFINITION | _TEST * symbol.is_test | _GENERATED * (Trait.GENERATED in symbol.traits)
            whole = _field(7, [symbol.start_line - 1, 0, symbol.end_line, 0])
            yield self._occurrence(key_of(symbol), [line, *span], roles) + whole

    def _uses(self, module: Symbol, lines: list[str]) -> Iterator[bytes]:
        links = sorted(self._graph.store.links(file=[key_of(module)], possible=[False]))
        targets = self._graph.store.load(link.target for link in links)
        for link in filter(is_named, links):
            is_module = link.kind == EdgeKind.IMPORTS and not targets[link.target].parent
            if written := (_MODULE_NAME if is_module else NAME).match(lines[link.line - 1], link.column - 1):
                yield self._occurrence(
                    link.target, [link.line - 1, *written.span()], _ROLES.get(link.kind, 0)
                )

    def _occurrence(self, key: Key, place: list[int], roles: int) -> bytes:
        return _field(1, place) + _field(2, self._name(key)) + _field(3, roles)

    def _information(self, symbol: Symbol) -> bytes:
        key = key_of(symbol)
        implements = _field(2, symbol.kind in CALLABLES) + _field(3, True)
        bases = sorted(map(self._name, self._bases.get(key, ())))
        return b"".join(
            [
                _field(1, self._name(key)),
                _field(3, symbol.doc) * bool(symbol.doc),
                *(_field(4, _field(1, base) + implements) for base in bases),
                _field(5, _KINDS[symbol.kind]),
                _field(6, symbol.name),
                _field(7, _field(4, symbol.language) + _field(5, symbol.signature)),
            ]
        )

    def _name(self, key: Key) -> str:
        """Such as ``codegraph . . . `shop/cart.py`/Cart#total().``. Namesakes are numbered."""
        if key not in self.names:
            symbol, parent = self._graph.store[key], self._graph.store.parent(key)
            prefix = self._name(parent) if parent else "codegraph . . . "
            plain = prefix + _descriptor(symbol, "")
            number = self._taken[plain]
            self._taken[plain] += 1
            self.names[key] = prefix + _descriptor(symbol, f"+{number}") if number else plain
        return self.names[key]


def _descriptor(symbol: Symbol, number: str) -> str:
    if symbol.kind in CALLABLES:
        return f"{_escaped(symbol.name)}({number})."
    name = _escaped((symbol.name if symbol.parent else symbol.id) + number)
    is_namespace = symbol.kind in (SymbolKind.MODULE, SymbolKind.NAMESPACE)
    return name + ("/" if is_namespace else "#" if symbol.kind in TYPES else ".")


def _escaped(name: str) -> str:
    return name if re.fullmatch(r"[\w+$-]+", name, re.ASCII) else f"`{name.replace('`', '``') or ' '}`"


def _field(number: int, value: int | str | bytes | list[int]) -> bytes:
    """One field in Protocol Buffers' wire format. Bytes are a message, and a list is packed."""
    match value:
        case int():
            return _varint(number << 3) + _varint(value)
        case str():
            value = value.encode(errors="replace")
        case list():
            value = b"".join(map(_varint, value))
    return _varint(number << 3 | 2) + _varint(len(value)) + value


def _varint(number: int) -> bytes:
    return bytes([number]) if number < 0x80 else bytes([number & 0x7F | 0x80]) + _varint(number >> 7)
