"""Turns what a user types into one symbol, or into files. It suggests, and never substitutes."""

import os
import posixpath
import re
from collections.abc import Iterable
from pathlib import Path

from codegraph.analysis import arguments
from codegraph.analysis.arguments import listed
from codegraph.analysis.outside import is_outside_name, member_uses
from codegraph.analysis.parameters import References
from codegraph.analysis.snapshot import Snapshot
from codegraph.analysis.spelling import suggestions
from codegraph.errors import AmbiguousSymbol, SymbolNotFound
from codegraph.ids import Key, external_key, symbol_key
from codegraph.limits import MAX_NAMED_CANDIDATES
from codegraph.model import Reference, Symbol, SymbolKind, Trait

_SEPARATOR = re.compile(r"(?:::|->)\$?|\\")
"""What some languages write for a dot, as in `App\\User::save`."""
_PLACE = re.compile(r"(.+?):(\d+)(?::\d+)?")
_TIE_BREAKER = re.compile(r"(\([^()]*\))?(#\d+)*$")


def find(graph: Snapshot, ref: Reference, argument: str = "ref") -> Symbol:
    """The one symbol that `ref` means."""
    text = _text(ref, argument)
    return _only(graph, text, _matches(graph, ref, text))


def find_targets(graph: Snapshot, refs: References) -> list[Symbol]:
    """The symbol that each reference means. It may be an outside name that nothing uses."""
    return list(dict.fromkeys(_target(graph, ref, _matches(graph, ref, _text(ref))) for ref in listed(refs)))


def find_files(graph: Snapshot, ref: Reference) -> list[Symbol]:
    """The module symbols of a file, of a package, or of all that lies under a folder."""
    text = _text(ref)
    if (modules := _group(graph, text)) or text == ".":
        return modules
    symbol = _only(graph, text, _modules(graph, text) or _matches(graph, ref, text))
    return [graph.store[symbol_key(symbol.file)] if symbol.file else symbol]


def find_subjects(graph: Snapshot, refs: References) -> list[Symbol]:
    """The symbol that each reference means, or else the files of the folder or package that it names."""
    found = []
    for ref in listed(refs):
        matches = _matches(graph, ref, _text(ref))
        is_place = all(symbol.kind is SymbolKind.MODULE for symbol in matches)
        found += (is_place and _group(graph, _text(ref))) or [_target(graph, ref, matches)]
    return list(dict.fromkeys(found))


def find_within(graph: Snapshot, refs: References) -> dict[Key, Symbol]:
    """Symbols, files or folders, with all that they hold."""
    return graph.with_members(find_subjects(graph, refs))


def is_module_or_folder(graph: Snapshot, ref: Reference) -> bool:
    """Whether `ref` is in full the path of an indexed file or folder, or the name of a module."""
    text = _text(ref)
    path = _relative(graph, text)
    return any(f"{file}/".startswith(f"{path}/") for file in graph.store.paths.values()) or bool(
        graph.store.symbols(key=graph.store.paths, qualified_name=[text])
    )


def in_source_order(symbols: Iterable[Symbol]) -> list[Symbol]:
    """By file and position, with a symbol before its members."""
    return sorted(symbols, key=lambda s: (s.file, s.kind != SymbolKind.MODULE, s.start_line, s.line, s.id))


def _text(ref: object, argument: str = "ref") -> str:
    if isinstance(ref, Symbol):
        return ref.id
    return arguments.text(argument, os.fspath(ref) if isinstance(ref, os.PathLike) else ref)


def _target(graph: Snapshot, ref: Reference, matches: list[Symbol]) -> Symbol:
    text = _text(ref)
    if not matches and is_outside_name(graph, text) and not _why_skipped(graph, text):
        return graph.store.named([text])[text]
    return _only(graph, text, matches)


def _only(graph: Snapshot, text: str, matches: list[Symbol]) -> Symbol:
    if len(matches) == 1:
        return matches[0]
    if matches:
        matches.sort(key=lambda symbol: (symbol.is_test, symbol.id))
        raise AmbiguousSymbol(
            f"{text!r} matches {len(matches)} symbols. Use one of: {_ids(matches)}", matches, text
        )
    if cause := _why_skipped(graph, text):
        raise SymbolNotFound(f"Nothing matches {text!r}, since {cause}", (), text)
    nearest = suggestions(graph, text)
    advice = f"Did you mean: {_ids(nearest)}" if nearest else "Try search() with a part of the name."
    raise SymbolNotFound(f"Nothing matches {text!r}. {advice}", nearest, text)


def _why_skipped(graph: Snapshot, text: str) -> str:
    """What kept the file that a reference names out of the index, if anything did."""
    place = _PLACE.fullmatch(text)
    path = _relative(graph, place[1] if place else text.partition("::")[0])
    messages = (each.message for each in graph.store.diagnostics() if each.file == path)
    return next((f"{path} was {message}" for message in messages if message.startswith("skipped")), "")


def _ids(symbols: list[Symbol]) -> str:
    more = len(symbols) - MAX_NAMED_CANDIDATES
    return ", ".join(s.id for s in symbols[:MAX_NAMED_CANDIDATES]) + (f" and {more} more" * (more > 0))


def _matches(graph: Snapshot, ref: Reference, text: str) -> list[Symbol]:
    """The matches of the first way of reading `text` that has any."""
    if isinstance(ref, Symbol) and ref.kind == SymbolKind.EXTERNAL:
        return [ref]
    if symbol := graph.store.get(symbol_key(text)):
        return [symbol]
    if isinstance(ref, Symbol):
        return []
    text = text.strip()
    dotted = _SEPARATOR.sub(".", text.lstrip("\\"))
    return _written(graph, text) or (_definitions(graph, dotted) if dotted != text else [])


def _written(graph: Snapshot, text: str) -> list[Symbol]:
    file, _, name = text.partition("::")
    if name:
        files = {module.file for module in _modules(graph, file)}
        return [symbol for symbol in _definitions(graph, name) if symbol.file in files]
    if place := _PLACE.fullmatch(text):
        return [s for module in _modules(graph, place[1]) for s in _at(graph, module, int(place[2]))]
    return _definitions(graph, text) or _modules(graph, text) or _externals(graph, text)


def _definitions(graph: Snapshot, text: str) -> list[Symbol]:
    plain = _TIE_BREAKER.sub("", text, count=1)
    # A name may hold dots and brackets itself, as the title of a test does.
    names = {whole.split(".", n)[-1] for whole in (text, plain) for n in range(whole.count(".") + 1)}
    named = [s for s in graph.store.symbols(name=names).values() if s.kind is not SymbolKind.MODULE]
    for qualifier in (_no_qualifier, _module_name, _folder_name):
        found = [s for s in named if _is_spelled(s, qualifier(graph, s), text)]
        if found:
            return _nameable(graph, found) if len(found) > 1 else found
    return []


def _nameable(graph: Snapshot, symbols: list[Symbol]) -> list[Symbol]:
    """Leave out what nobody would mean: a constructor named like its class, a local of a function, or a
    namesake that has a tie-breaker in its id, such as a property's setter.
    """
    ids = {symbol.id for symbol in symbols}
    symbols = [s for s in symbols if not (Trait.CONSTRUCTOR in s.traits and s.parent in ids)]
    symbols = [s for s in symbols if s.id.rpartition("#")[0] not in ids]
    return [symbol for symbol in symbols if not graph.is_local(symbol)] or symbols


def _no_qualifier(graph: Snapshot, symbol: Symbol) -> str:
    return ""


def _module_name(graph: Snapshot, symbol: Symbol) -> str:
    return graph.store[symbol_key(symbol.file)].qualified_name


def _folder_name(graph: Snapshot, symbol: Symbol) -> str:
    return posixpath.dirname(symbol.file).replace("/", ".")


def _is_spelled(symbol: Symbol, qualifier: str, text: str) -> bool:
    local_id = symbol.id[len(symbol.file) + 2 :]
    return _ends_with(f"{qualifier}.{symbol.qualified_name}", text) or _ends_with(
        f"{qualifier}.{local_id}", text.replace(", ", ",")
    )


def _ends_with(name: str, text: str) -> bool:
    return name == text or name.endswith((f".{text}", f"/{text}"))


def _modules(graph: Snapshot, text: str) -> list[Symbol]:
    path = _relative(graph, text)
    if module := graph.store.get(symbol_key(path)):
        return [module]
    modules = graph.store.load(graph.store.paths).values()
    return (
        [module for module in modules if module.file.endswith(f"/{path}")]
        or [module for module in modules if module.qualified_name == text]
        or [module for module in modules if _ends_with(module.qualified_name, text)]
    )


def _group(graph: Snapshot, text: str) -> list[Symbol]:
    """The files under a folder, or those of a package whose files share one qualified name."""
    path = _relative(graph, text)
    if (key := symbol_key(path)) in graph.store.paths:
        return [graph.store[key]]
    inside = [key for key, file in graph.store.paths.items() if path == "." or file.startswith(f"{path}/")]
    if inside:
        return in_source_order(graph.store.load(inside).values())
    modules = _modules(graph, text)
    is_one_name = len({module.qualified_name for module in modules}) == 1
    # Namesakes such as two scripts called `main.py` are not a package.
    is_package = is_one_name and (len(modules) == 1 or len({module.name for module in modules}) > 1)
    return in_source_order(modules) if is_package else []


def _relative(graph: Snapshot, text: str) -> str:
    if "\0" not in text and Path(text).is_absolute():
        roots = graph.index.members or ({"": graph.index.root} if graph.index.root else {})
        # The file itself may be a link, and is indexed under its own name.
        for path in (Path(text).parent.resolve() / Path(text).name, Path(text).resolve()):
            for name, root in roots.items():
                if path.is_relative_to(root):
                    return (name / path.relative_to(root)).as_posix()
    return posixpath.normpath(text.replace(os.sep, "/"))


def _at(graph: Snapshot, module: Symbol, line: int) -> list[Symbol]:
    """The outermost symbols named on a line, or else the innermost one around it."""
    symbols = graph.store.symbols(file=[symbol_key(module.file)]).values()
    around = [symbol for symbol in symbols if symbol.start_line <= line <= symbol.end_line]
    if named := {s.id: s for s in around if s.line == line and s.kind is not SymbolKind.MODULE}:
        return [symbol for symbol in named.values() if symbol.parent not in named]
    return in_source_order(around)[-1:]


def _externals(graph: Snapshot, text: str) -> list[Symbol]:
    key = external_key(text)
    if graph.store.ends(target=[key]):
        return [graph.store[key]]
    uses = member_uses(graph, [external_key(text.rpartition(".")[0])])
    return list(graph.store.load(link.target for name, link in uses if name == text).values())
