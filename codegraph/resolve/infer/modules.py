"""Finding modules, and the names that files and packages export."""

from __future__ import annotations

from collections import Counter

from codegraph.ids import is_stub
from codegraph.model import Reason
from codegraph.plugin import terms
from codegraph.plugin.facts import folder_key, package_key
from codegraph.plugin.language import Candidate, File, Language, Location, Outside, Package
from codegraph.plugin.terms import plain
from codegraph.resolve.engine import values as v
from codegraph.resolve.engine.invalidation import HEADER
from codegraph.resolve.engine.values import MISSING, Found, Module, Referent, Value
from codegraph.resolve.engine.world import Decl, Unit, World, query
from codegraph.resolve.infer import names


class _RecordedLayout:
    """The `Layout` that one language sees."""

    def __init__(self, world: World, language: Language) -> None:
        self._world, self._language = world, language
        self.config = world.repository.config(language)

    def has_file(self, path: str) -> bool:
        return self._world.has_file(path)

    def has_package(self, name: str) -> bool:
        return _has_package(self._world, self._language, name)


@query(on_cycle=False)
def _has_package(world: World, language: Language, name: str) -> bool:
    return world.is_published(language, package_key(name)) or world.is_published(language, folder_key(name))


def imported(world: World, importer: Unit, specifier: str) -> Value:
    """The module that a file means by a specifier."""
    module = locate(world, importer.language, specifier, importer.path.rpartition("/")[0])
    if type(module) is Module and type(module.location) is Package:
        return Module(module.location, module.language, importer.path)
    return module


@query(on_cycle=None)
def locate(world: World, language: Language, specifier: str, folder: str) -> Value:
    """The module that a specifier means in a folder."""
    location = language.locate(specifier, folder, _RecordedLayout(world, language))
    return _module_at(world, language, location) or v.Unknown(Reason.MISSING_MODULE)


def member(world: World, module: Module, name: str) -> Found:
    """`module.name`: what it declares, or else a submodule."""
    found = declared(world, module, name)
    if found is not None and not found.guess and (found.referents or v.has_known(found.values)):
        return found
    language = module.language
    location = language.locate_inside(module.location, name, _RecordedLayout(world, language))
    inner = _module_at(world, language, location, module.importer)
    if inner is not None:
        return Found((inner,), (Referent(inner),))
    return found or _beyond_stub(world, module, name) or MISSING


def declared(world: World, module: Module, name: str) -> Found | None:
    """What a module's own source binds to `name`."""
    if isinstance(module.location, File):
        return names.in_scope(world, _exports(world, module.location), name)
    key = package_key(module.location.name, name)
    exact, possible = published(world, module.language, key, module.importer)
    if not possible:
        return names.bound(world, exact) if exact else None
    return v.merge([names.bound(world, exact), v.possibly(names.bound(world, possible))])


def through_wildcard(world: World, module: Module, name: str) -> Found | None:
    """What a wildcard import of a module gives under `name`."""
    public = _exports(world, module.location).term.public if type(module.location) is File else None
    if public is not None:
        return member(world, module, name) if name in public else None
    if not module.language.wildcard_takes(name):
        return None
    return declared(world, module, name) or _beyond_stub(world, module, name)


def published(
    world: World, language: Language, key: str, importer: str
) -> tuple[list[Decl[terms.Term]], list[Decl[terms.Term]]]:
    """The terms under a key: those that `importer` means, and those that it may mean."""
    units = [world.unit(path) for path in world.publishers(language, key)]
    exact, possible = choose(world, language, units, importer)
    return (
        [unit.decl(ref) for unit in exact for ref in unit.facts.published[key]],
        [unit.decl(ref) for unit in possible for ref in unit.facts.published[key]],
    )


def choose(
    world: World, language: Language, units: list[Unit], importer: str
) -> tuple[list[Unit], list[Unit]]:
    """Of the files that offer one name, those that `importer` means, and those that it may mean."""
    if not units or not importer:
        return units, []
    asking = Candidate(importer, _header(world, importer).facts.tags)
    candidates = [Candidate(unit.path, unit.facts.tags) for unit in units]
    exact, possible = language.choose(asking, candidates, world.repository.config(language))
    return [world.unit(c.path) for c in exact], [world.unit(c.path) for c in possible]


def files(world: World, module: Module) -> list[str]:
    """The files that an import of a module depends on."""
    if isinstance(module.location, File):
        return [module.location.path]
    paths = world.publishers(module.language, package_key(module.location.name))
    # Each file is offered alone: the files of a package complete each other, and are not rivals.
    return [
        path for path in paths if any(choose(world, module.language, [world.unit(path)], module.importer))
    ]


def own_name(world: World, module: Module) -> str:
    """The name that a module gives itself; "" if it has none."""
    return _own_name(world, Module(module.location, module.language))


@query(on_cycle="")
def _own_name(world: World, module: Module) -> str:
    votes = Counter(_header(world, path).facts.package_name for path in files(world, module))
    return max(sorted(votes), key=votes.__getitem__, default="")


def stub_name(world: World, module: Module) -> str | None:
    """The qualified name of a module that stubs describe."""
    return _stub_name(world, module.language, module.location)


@query(on_cycle=None)
def _stub_name(world: World, language: Language, location: File | Package) -> str | None:
    paths = (
        [location.path]
        if isinstance(location, File)
        else world.publishers(language, package_key(location.name))
    )
    return world.unit(paths[0]).facts.module if paths and all(map(is_stub, paths)) else None


def _beyond_stub(world: World, module: Module, name: str) -> Found | None:
    outside = stub_name(world, module)
    if outside is None:
        return None
    return (
        v.external(f"{outside}.{plain(name)}") if plain(name) else Found((module,), (Referent(module),), True)
    )


def _module_at(
    world: World, language: Language, location: Location | None, importer: str = ""
) -> Module | v.External | None:
    if isinstance(location, Outside):
        return v.External(location.name, v.Form.MODULE)
    if isinstance(location, File):
        return Module(location, language) if world.has_file(location.path) else None
    return Module(location, language, importer) if location else None


def _header(world: World, path: str) -> Unit:
    unit = world.unit(path)
    world.note(unit, HEADER)
    return unit


def _exports(world: World, file: File) -> Decl[terms.Scope]:
    unit = _header(world, file.path)
    return unit.decl(unit.facts.exports)
