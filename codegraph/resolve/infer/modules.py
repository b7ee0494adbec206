"""Finding modules, and the names that files and packages export."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection

from codegraph.ids import is_stub
from codegraph.model import Reason
from codegraph.plugin import terms
from codegraph.plugin.facts import folder_key, package_key
from codegraph.plugin.language import Candidate, File, Language, Location, Outside, Package
from codegraph.plugin.terms import plain
from codegraph.resolve.engine import values as v
from codegraph.resolve.engine.memo import query
from codegraph.resolve.engine.program import Program
from codegraph.resolve.engine.unit import Decl, Unit
from codegraph.resolve.engine.values import MISSING, Found, ModuleValue, Referent, Value
from codegraph.resolve.infer import names


class _RecordedLayout:
    """The `Layout` that one language sees."""

    def __init__(self, program: Program, language: Language) -> None:
        self._program, self._language = program, language
        self.config = program.config(language)

    def has_file(self, path: str) -> bool:
        return self._program.has_file(path)

    def has_package(self, name: str) -> bool:
        return _has_package(self._program, self._language, name)


@query(on_cycle=False)
def _has_package(program: Program, language: Language, name: str) -> bool:
    return program.is_published(language, package_key(name)) or program.is_published(
        language, folder_key(name)
    )


def imported(program: Program, importer: Unit, specifier: str) -> Value:
    """The module that a file means by a specifier."""
    module = locate(program, importer.language, specifier, importer.path.rpartition("/")[0])
    if type(module) is ModuleValue and type(module.location) is Package:
        return ModuleValue(module.location, module.language, importer.path)
    return module


@query(on_cycle=None)
def locate(program: Program, language: Language, specifier: str, folder: str) -> Value:
    """The module that a specifier means in a folder."""
    location = language.locate(specifier, folder, _RecordedLayout(program, language))
    return _module_at(program, language, location) or v.UnknownValue(Reason.MISSING_MODULE)


def member(program: Program, module: ModuleValue, name: str) -> Found:
    """`module.name`: what it declares, or else a submodule."""
    found = declared(program, module, name)
    if found is not None and not found.guess and (found.referents or v.has_known(found.values)):
        return found
    language = module.language
    location = language.locate_inside(module.location, name, _RecordedLayout(program, language))
    inner = _module_at(program, language, location, module.importer)
    if inner is not None:
        return Found((inner,), (Referent(inner),))
    return found or _beyond_stub(program, module, name) or MISSING


def declared(program: Program, module: ModuleValue, name: str) -> Found | None:
    """What a module's own source binds to `name`."""
    if isinstance(module.location, File):
        return names.in_scope(program, _exports(program, module.location), name)
    key = package_key(module.location.name, name)
    exact, possible = published(program, module.language, key, module.importer)
    if not possible:
        return names.resolve_bindings(program, exact) if exact else None
    variants = names.resolve_bindings(program, possible)
    if not exact and len(possible) > 1 and len(variants.referents) == 1:
        # Several declarations with one target are the parts of a partial type, so there is no doubt.
        return variants
    return v.merge([names.resolve_bindings(program, exact), v.possibly(variants)])


def declared_names(program: Program, module: ModuleValue) -> Collection[str]:
    """The names that a file binds at its top level. A package of several files has no such list."""
    return program.names(_exports(program, module.location)) if type(module.location) is File else ()


def through_wildcard(program: Program, module: ModuleValue, name: str) -> Found | None:
    """What a wildcard import of a module gives under `name`."""
    public = _exports(program, module.location).term.public if type(module.location) is File else None
    if public is not None:
        return member(program, module, name) if name in public else None
    if not module.language.wildcard_takes(name):
        return None
    if type(module.location) is Package and module.location.with_subpackages:
        found = member(program, module, name)
        is_outside = any(
            type(each) is v.External and each.form is v.ExternalForm.MODULE for each in found.values
        )
        return None if found is MISSING or is_outside else found
    return declared(program, module, name) or _beyond_stub(program, module, name)


def published(
    program: Program, language: Language, key: str, importer: str
) -> tuple[list[Decl[terms.Term]], list[Decl[terms.Term]]]:
    """The terms under a key: those that `importer` means, and those that it may mean."""
    decls = program.published(language, key)
    exact, possible = choose(program, language, list(v.distinct([decl.unit for decl in decls])), importer)
    return [d for d in decls if d.unit in exact], [d for d in decls if d.unit in possible]


def choose(
    program: Program, language: Language, units: list[Unit], importer: str
) -> tuple[list[Unit], list[Unit]]:
    """Of the files that offer one name, those that `importer` means, and those that it may mean."""
    if not units or not importer:
        return units, []
    asking = Candidate(importer, program.header(importer).facts.tags)
    candidates = [Candidate(unit.path, unit.facts.tags) for unit in units]
    exact, possible = language.choose(asking, candidates, program.config(language))
    return [program.unit(c.path) for c in exact], [program.unit(c.path) for c in possible]


def files(program: Program, module: ModuleValue) -> list[str]:
    """The files that an import of a module depends on."""
    if isinstance(module.location, File):
        return [module.location.path]
    paths = program.publishers(module.language, package_key(module.location.name))
    # `choose` picks among variants of one name. A package needs all its files, so ask about each alone.
    return [
        path for path in paths if any(choose(program, module.language, [program.unit(path)], module.importer))
    ]


def own_name(program: Program, module: ModuleValue) -> str:
    """The name that a module gives itself; "" if it has none."""
    return _own_name(program, ModuleValue(module.location, module.language))


@query(on_cycle="")
def _own_name(program: Program, module: ModuleValue) -> str:
    votes = Counter(program.header(path).facts.package_name for path in files(program, module))
    return max(sorted(votes), key=votes.__getitem__, default="")


def stub_name(program: Program, module: ModuleValue) -> str | None:
    """The qualified name of a module that stubs describe."""
    return _stub_name(program, module.language, module.location)


@query(on_cycle=None)
def _stub_name(program: Program, language: Language, location: File | Package) -> str | None:
    paths = (
        [location.path]
        if isinstance(location, File)
        else program.publishers(language, package_key(location.name))
    )
    return program.unit(paths[0]).facts.module if paths and all(map(is_stub, paths)) else None


def _beyond_stub(program: Program, module: ModuleValue, name: str) -> Found | None:
    outside = stub_name(program, module)
    if outside is None:
        return None
    return (
        v.external(f"{outside}.{plain(name)}") if plain(name) else Found((module,), (Referent(module),), True)
    )


def _module_at(
    program: Program, language: Language, location: Location | None, importer: str = ""
) -> ModuleValue | v.External | None:
    if isinstance(location, Outside):
        return v.External(location.name, v.ExternalForm.MODULE)
    if isinstance(location, File):
        return ModuleValue(location, language) if program.has_file(location.path) else None
    return ModuleValue(location, language, importer) if location else None


def _exports(program: Program, file: File) -> Decl[terms.Scope]:
    unit = program.header(file.path)
    return unit.decl(unit.facts.exports)
