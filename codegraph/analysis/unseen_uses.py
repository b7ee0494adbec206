"""The reasons for which a symbol that nothing reaches may be in use all the same."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Mapping
from fnmatch import fnmatchcase
from functools import cached_property

from codegraph.analysis.definitions import is_public
from codegraph.analysis.dispatch import closure
from codegraph.analysis.kinds import CALLABLES, CALLS, TYPES, VALUES
from codegraph.analysis.mentions import first_mentions, lines_with
from codegraph.analysis.references import namesakes
from codegraph.analysis.snapshot import Snapshot
from codegraph.ids import Key, symbol_key
from codegraph.model import EdgeKind, Mention, Reason, Symbol, SymbolKind, Trait, Unresolved
from codegraph.store.reads import Link

_DOTTED = re.compile(r"\b\w+(?:\.\w+)+")
_HANDED_OUT = {
    Reason.HANDED_OVER: "its type is handed to a dependency",
    Reason.NAMED: "a framework is given the name of its class",
}


class UnseenUses:
    """Gives each doubt about the `dead` symbols in words. With `library`, other repositories may use them."""

    def __init__(self, graph: Snapshot, dead: Mapping[Key, Symbol], library: bool) -> None:
        self._graph, self._dead, self._library = graph, dead, library

    def doubt(self, key: Key) -> str:
        """The first doubt about a symbol, or ""."""
        symbol = self._dead[key]
        parent = self._graph.ancestors(symbol)[0]
        return (
            self._spelled(symbol)
            or self._placed(symbol, parent)
            or self._scanned(key, symbol)
            or self._taken_whole(symbol, parent)
            or self._loaded(symbol, parent)
            or self._declared(symbol)
            or self._initialised(key, symbol)
        )

    def handed_out(self, member: Symbol) -> str:
        """The doubt about a member whose type is in use, if outside code is given that type."""
        link = self._handed_out.get(symbol_key(member.parent or "")) if member.exported else None
        path = link and self._graph.store.paths[link.file]
        return f"{_HANDED_OUT[Reason(link.reason)]}, at {path}:{link.line}" if link else ""

    def _spelled(self, symbol: Symbol) -> str:
        """Its name stands where it gives no edge."""
        language = self._graph.language(symbol.file).space
        if site := self._unresolved.get((symbol.name, language)):
            return f"an unresolved site has its name, at {site.file}:{site.line}"
        for site in self._computed.get(language, ()):
            if fnmatchcase(symbol.name, site.name):
                return f"a name that is computed at {site.file}:{site.line} may be its own"
        mention = next(filter(None, map(self._mentions.get, self._spellings(symbol))), None)
        return f"it is mentioned at {mention.file}:{mention.line}" if mention else ""

    def _spellings(self, symbol: Symbol) -> list[str]:
        return [symbol.name, *self._graph.language(symbol.file).checks().property_names(symbol)]

    def _placed(self, symbol: Symbol, parent: Symbol) -> str:
        """What it belongs to is known to code that we cannot read."""
        graph, owner = self._graph, symbol_key(parent.id)
        if self._library and (is_public(graph, symbol) or (symbol.exported and parent.kind in TYPES)):
            return "it is public, so code outside the repository may use it"
        if parent.kind in TYPES and graph.has_outside_base(symbol):
            return "its class extends an outside type, which may use it"
        if owner in graph.known_outside:
            return "its class or a subclass has a base that is not read, which may use it"
        if owner not in self._dead and (doubt := self.handed_out(symbol)):
            return doubt
        is_method = symbol.kind is SymbolKind.METHOD and parent.kind in TYPES and owner not in self._dead
        if is_method and (doubt := self._fitting(symbol, owner) or self._made_as_argument(symbol, owner)):
            return doubt
        if parent.kind in TYPES and owner not in self._dead and self._is_called_unseen(parent):
            return "its class makes callable objects that nothing here calls, so outside code is given them"
        if parent.kind in CALLABLES and owner not in self._dead:
            return "the function around it runs, and may hand it out"
        fields = (f"{parent.id}.{name}" for name in self._spellings(symbol)[1:])
        is_open = symbol.kind is SymbolKind.METHOD and symbol.exported and Trait.STATIC not in symbol.traits
        if any(is_open or graph.store.get(symbol_key(id)) for id in fields):
            return "an accessor may be used through reflection or serialisation"
        if symbol.name.startswith("["):
            return "its name is computed"
        if symbol.kind is SymbolKind.FIELD:
            return "a field may be used through reflection or serialisation"
        if parent.kind in VALUES or (symbol.kind is SymbolKind.METHOD and parent.kind not in TYPES):
            return "it belongs to an object that may be handed to outside code"
        return ""

    def _fitting(self, method: Symbol, owner: Key) -> str:
        """A class that has all of an interface's members may stand behind it without saying so."""
        store, dispatch = self._graph.store, self._graph.dispatch
        family = closure(closure([owner], dispatch.subtypes), dispatch.bases)
        for key, namesake in sorted(store.symbols(name=[method.name]).items()):
            interface = store.parent(key) or 0
            if key in self._dead or interface in family or namesake.language != method.language:
                continue
            if interface and store[interface].kind is SymbolKind.INTERFACE:
                needed = store.symbols(parent=[interface]).values()
                if {each.name for each in needed} <= {x.name for x in store.symbols(parent=family).values()}:
                    return f"its class has the shape of {store[interface].id}, which is used"
        return ""

    def _made_as_argument(self, method: Symbol, owner: Key) -> str:
        """Where values have no declared types, a library may call any public method of what it is given."""
        store, rules = self._graph.store, self._graph.language(method.file).rules
        made = store.links(target=[owner], kind=[EdgeKind.INSTANTIATES])
        for link in sorted(made) if method.exported and not rules.typed_externals else ():
            calls = store.links(file=[link.file], line=[link.line], kind=[EdgeKind.CALLS])
            before = [call.target for call in calls if call.column < link.column]
            if any(not name.startswith(f"{rules.prelude}.") for name in store.externals(before).values()):
                return f"its object is given to a dependency, at {store.paths[link.file]}:{link.line}"
        return ""

    def _is_called_unseen(self, owner: Symbol) -> bool:
        graph = self._graph
        call = symbol_key(f"{owner.id}.{graph.language(owner.file).rules.call_member}")
        return graph.store.get(call) is not None and not graph.users([call], True)

    def _scanned(self, key: Key, symbol: Symbol) -> str:
        """Code that goes through the types of a program picks them by a base, and names none of them."""
        graph, language = self._graph, self._graph.language(symbol.file)
        if symbol.kind not in (SymbolKind.CLASS, SymbolKind.STRUCT) or Trait.ABSTRACT in symbol.traits:
            return ""
        bases = closure([key], graph.dispatch.bases) - {key}
        if outside := sorted(filter(language.checks().is_discovered, graph.store.externals(bases).values())):
            return f"a library may find it by its base {outside[0]}"
        place = self._scans.get(language.name) if bases else None
        named = graph.store.ends(target=bases, kind=[EdgeKind.REFERENCES]) if place else []
        names = sorted(base.name for base in graph.store.load(target for _, target, _ in named).values())
        return f"the scan of types at {place} may find it by its base {names[0]}" if names else ""

    @cached_property
    def _scans(self) -> dict[str, str]:
        """By language, the first site that lists the types of a program. A test's comes last."""
        store, language = self._graph.store, self._graph.language
        checks = [each.checks() for each in {language(symbol.file) for symbol in self._dead.values()}]
        kinds = [EdgeKind.CALLS, EdgeKind.REFERENCES]
        names = {key: name.rpartition(".")[2] for key, name in store.external_names(kind=kinds).items()}
        called = {*names.values(), *store.unresolved_names()}
        listing = {name for each in checks for name in filter(each.lists_types, called)}
        scanners = [key for key, name in names.items() if name in listing]
        sites = [(store.paths[x.file], x.line, names[x.target]) for x in store.links(target=scanners)]
        sites += [(site.file, site.line, site.name) for site in store.unresolved(name=listing, kind=kinds)]
        found = [(file, line) for file, line, name in sites if language(file).checks().lists_types(name)]
        found.sort(key=lambda place: (store[symbol_key(place[0])].is_test, place), reverse=True)
        return {language(file).name: f"{file}:{line}" for file, line in found}

    def _taken_whole(self, symbol: Symbol, parent: Symbol) -> str:
        """Code that takes a module as a value may use anything in it. Settings are taken by name."""
        if parent.kind is not SymbolKind.MODULE or not symbol.exported:
            return ""
        if link := self._modules_as_values.get(symbol_key(parent.id)):
            return f"its module is imported whole, at {self._graph.store.paths[link.file]}:{link.line}"
        place = self._named_modules.get(parent.id) if symbol.kind in VALUES else None
        return f"its module is named at {place}, so it may be read as a setting" if place else ""

    @cached_property
    def _modules_as_values(self) -> dict[Key, Link]:
        """The import of each module by a file that names nothing in it."""
        store, files = self._graph.store, {symbol_key(symbol.file) for symbol in self._dead.values()}
        links = store.links(target=files, kind=[EdgeKind.IMPORTS])
        members = store.links(target=store.symbols(parent={link.target for link in links}))
        selective = {(store.file(link.target), link.file) for link in members}
        whole = [link for link in sorted(links) if (link.target, link.file) not in selective]
        # A file that does nothing but import only passes the names on.
        importers = store.links(file={link.file for link in whole})
        active = {link.file for link in importers if link.kind != EdgeKind.IMPORTS}
        active |= {symbol_key(site.file) for site in store.unresolved(file={link.file for link in whole})}
        return {link.target: link for link in whole if link.file in active}

    @cached_property
    def _named_modules(self) -> dict[str, str]:
        files = {symbol_key(symbol.file) for symbol in self._dead.values() if symbol.kind in VALUES}
        names = {each.qualified_name: each.id for each in self._graph.store.load(files).values()}
        places: dict[str, str] = {}
        for path, text in self._graph.texts.holding(".") if names else ():
            for match in _DOTTED.finditer(text):
                if match[0] in names:
                    line = text.count("\n", 0, match.start()) + 1
                    places.setdefault(names[match[0]], f"{path}:{line}")
        return places

    def _declared(self, symbol: Symbol) -> str:
        """A file of declarations, such as `a.d.ts`, describes the symbols of the file beside it."""
        store, folder = self._graph.store, posixpath.dirname(symbol.file)
        for file in self._by_stem[folder, _stem(symbol.file)]:
            twin = symbol_key(file + symbol.id.removeprefix(symbol.file))
            if twin not in self._dead and store.get(twin):
                return f"it may declare {store[twin].id}, which is used"
        return ""

    @cached_property
    def _by_stem(self) -> dict[tuple[str, str], list[str]]:
        files = defaultdict(list)
        for path in sorted(self._graph.store.paths.values()):
            files[posixpath.dirname(path), _stem(path)].append(path)
        return files

    def _initialised(self, key: Key, symbol: Symbol) -> str:
        """Deleting a variable deletes its statement, which may do more than give it a value."""
        if symbol.kind not in VALUES:
            return ""
        if key in self._computing:
            return "nothing reads it, but its initialiser makes a call, which may have effects"
        place = symbol.file, symbol.start_line
        return "one statement defines it and a variable that is used" if place in self._statements else ""

    @cached_property
    def _computing(self) -> set[Key]:
        values = [key for key, symbol in self._dead.items() if symbol.kind in VALUES]
        store = self._graph.store
        calls = {source for source, _, _ in store.ends(source=values, kind=CALLS)}
        return calls | {symbol_key(site.source) for site in store.unresolved(source=values, kind=CALLS)}

    @cached_property
    def _statements(self) -> set[tuple[str, int]]:
        """Where the live variables start, in the files of dead ones."""
        files = {symbol_key(symbol.file) for symbol in self._dead.values() if symbol.kind in VALUES}
        values = self._graph.store.symbols(file=files, kind=VALUES)
        return {(each.file, each.start_line) for key, each in values.items() if key not in self._dead}

    def _loaded(self, symbol: Symbol, parent: Symbol) -> str:
        """A tool may load its file by name and read it, as with settings and scripts."""
        if (
            parent.kind is not SymbolKind.MODULE
            or not symbol.exported
            or symbol_key(symbol.file) in self._used_files
        ):
            return ""
        if symbol.kind in VALUES or symbol.name == "default":
            return "no file imports its own, so a tool may read it as a setting"
        stem = _stem(symbol.file)
        # A name with a hyphen is several words, which the one pass over the texts does not find.
        places = () if stem.isidentifier() else lines_with(self._graph, stem)
        mention = self._mentions.get(stem) or next(
            (Mention(stem, path, line) for path, line, _ in places), None
        )
        return (
            f"no file imports its own, which is mentioned at {mention.file}:{mention.line}" if mention else ""
        )

    @cached_property
    def _used_files(self) -> set[Key]:
        """The files of dead symbols that are imported, or of which another file uses anything."""
        store = self._graph.store
        files = {symbol_key(symbol.file) for symbol in self._dead.values()}
        symbols = store.symbols(file=files)
        links = store.links(target=symbols, possible=[False])
        imported = {link.target for link in store.links(target=files, kind=[EdgeKind.IMPORTS])}
        return imported | {file for link in links if (file := store.file(link.target)) != link.file}

    @cached_property
    def _unresolved(self) -> dict[tuple[str, str], Unresolved]:
        sites = namesakes(self._graph, self._dead.values(), None)
        return {(site.name, self._graph.language(site.file).space): site for site in reversed(sites)}

    @cached_property
    def _computed(self) -> dict[str, list[Unresolved]]:
        """By language, one unresolved site for each name with a constant start or end, such as `visit_*`."""
        found: dict[str, list[Unresolved]] = {}
        names = [name for name in self._graph.store.unresolved_names() if "*" in name and name.strip("*_")]
        sites = self._graph.store.unresolved(name=names, kind=[EdgeKind.REFERENCES, EdgeKind.CALLS])
        for site in {site.name: site for site in reversed(sites)}.values():
            found.setdefault(self._graph.language(site.file).space, []).append(site)
        return found

    @cached_property
    def _mentions(self) -> Mapping[str, Mention]:
        names = {
            name for symbol in self._dead.values() for name in (*self._spellings(symbol), _stem(symbol.file))
        }
        return first_mentions(self._graph, names)

    @cached_property
    def _handed_out(self) -> dict[Key, Link]:
        """The first site that gives each type to outside code. That gives away its bases' methods too."""
        graph = self._graph
        owners = {symbol_key(symbol.parent) for symbol in self._dead.values() if symbol.parent}
        types = closure([key for key in owners if graph.store[key].kind in TYPES], graph.dispatch.subtypes)
        links = graph.store.links(target=types, reason=list(_HANDED_OUT))
        links.sort(key=lambda link: (graph.store.paths[link.file], link.line), reverse=True)
        return {key: link for link in links for key in closure([link.target], graph.dispatch.bases)}


def _stem(path: str) -> str:
    return posixpath.basename(path).partition(".")[0]
