"""Which framework rules a site concerns. Rules match what a name resolves to, never how it is spelled."""

from __future__ import annotations

import functools
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate
from typing import Any, NamedTuple, cast

from codegraph.frameworks.resources import ResourceReader
from codegraph.plugin import terms
from codegraph.plugin.framework import Framework, Rule
from codegraph.plugin.language import Language
from codegraph.plugin.paths import glob_matcher
from codegraph.plugin.terms import plain
from codegraph.resolve.engine import values as v
from codegraph.resolve.engine.memo import query
from codegraph.resolve.engine.program import Program
from codegraph.resolve.engine.unit import Decl
from codegraph.resolve.engine.values import Found, Values
from codegraph.resolve.infer import calls, generics, members, modules, mro, signatures


class Concern(NamedTuple):
    """A rule that wants to see a site, and the name under which it does."""

    framework: Framework
    rule: Rule
    name: str
    tentative: bool = False


class Watchlist:
    """All that the frameworks of one language know, by name."""

    def __init__(self, frameworks: Iterable[Framework]) -> None:
        self.frameworks = list(frameworks)
        self.results = {name: made for each in self.frameworks for name, made in each.results.items()}
        self.fluent = frozenset(name for each in self.frameworks for name in each.fluent)
        self.texts = {name: read for each in self.frameworks for name, read in each.texts.items()}
        self.sources = {name: kind for each in self.frameworks for name, kind in each.sources.items()}
        self.sinks = {name: sinks for each in self.frameworks for name, sinks in each.sinks.items()}
        self.sanitisers = frozenset(name for each in self.frameworks for name in each.sanitisers)
        self.tentative_sinks = {
            _last(name): sinks
            for each in reversed(self.frameworks)
            for name, sinks in each.sinks.items()
            if name in each.tentative
        }
        self.concerns: dict[str, list[Concern]] = defaultdict(list)
        self.tentative: dict[str, dict[Framework, Concern]] = defaultdict(dict)
        self.subclasses: dict[str, list[Concern]] = defaultdict(list)
        self.conventions = [
            (glob_matcher(glob), Concern(each, rule, glob))
            for each in self.frameworks
            for glob, rule in each.conventions.items()
        ]
        self.literals = [
            Concern(each, rule, key) for each in self.frameworks for key, rule in each.literals.items()
        ]
        self.any_receiver: dict[str, list[Concern]] = defaultdict(list)
        self.names: set[str] = set()
        self.by_last_name: dict[str, list[tuple[str, str]]] = defaultdict(list)
        for each in self.frameworks:
            for name, rule in each.rules.items():
                self.concerns[name].append(Concern(each, rule, name))
                if name in each.tentative:
                    self.tentative[_last(name)].setdefault(each, Concern(each, rule, name, True))
                if name.startswith("*."):
                    self.any_receiver[_last(name)].append(Concern(each, rule, name, True))
            for name, rule in each.subclasses.items():
                self.subclasses[name].append(Concern(each, rule, name))
            for name in (
                *each.rules,
                *each.subclasses,
                *sorted(each.types | each.sanitisers),
                *each.results,
                *each.sinks,
                *each.sources,
                *each.texts,
            ):
                self.names.update(accumulate(name.split("."), "{}.{}".format))
                homes = [module for module in each.modules if f"{name}.".startswith(f"{module}.")]
                if homes:
                    self.by_last_name[_last(name)].append((max(homes, key=len), name))


_compiled = functools.lru_cache(maxsize=16)(Watchlist)
"""Each edit has a new `Program`, but the same frameworks."""


class Matcher:
    """Matches sites to the rules of some frameworks, as the resolver's listener."""

    def __init__(self, frameworks: Sequence[Framework], resources: ResourceReader) -> None:
        self.resources = resources
        self.results = {name: made for each in frameworks for name, made in each.results.items()}
        self.watchlist: Callable[[Language], Watchlist] = functools.cache(
            lambda language: _compiled(
                tuple([each for each in frameworks if each.language in (language.name, language.space)])
            )
        )

    def knows(self, language: Language, name: str) -> bool:
        return name in self.watchlist(language).names

    def match_call(self, program: Program, language: Language, callee: Found) -> tuple[Concern, ...]:
        return _call_concerns(program, language, callee)

    def match_read(self, program: Program, language: Language, found: Found) -> tuple[Concern, ...]:
        return _member_concerns(program, language, found)

    def match_untyped_call(self, language: Language, method: str) -> tuple[Concern, ...]:
        return tuple(self.watchlist(language).tentative.get(plain(method), {}).values())


def matcher(program: Program) -> Matcher:
    """The matcher that listens to a program's resolution."""
    return cast(Matcher, program.listener)


def watchlist(program: Program, language: Language) -> Watchlist:
    """All that the frameworks of a language know."""
    return matcher(program).watchlist(language)


def _call_concerns(program: Program, language: Language, found: Found) -> tuple[Concern, ...]:
    """The rules for a call of what a term resolves to."""
    rules = watchlist(program, language).concerns
    matched: dict[tuple[Framework, Rule], Concern] = {}
    names = list(names_of(program, language, found))
    for value in found.values:
        # Making a subclass of a framework's class makes one of that class.
        if type(value) is v.Class:
            names += _type_names(program, language, value.decl)
    for name in names:
        for concern in rules.get(name, ()):
            matched.setdefault((concern.framework, concern.rule), concern)
    return (*matched.values(), *_member_concerns(program, language, found, "*()"))


def subclass_concerns(program: Program, decl: v.TypeDecl) -> list[Concern]:
    """The rules for a class, by its bases."""
    language = decl.unit.language
    rules = watchlist(program, language).subclasses
    names = _type_names(program, language, decl) if rules and decl.term.bases and decl.term.symbol else ()
    return list({each[:2]: each for name in names[::-1] for each in rules.get(name, ())}.values())


@query(on_cycle={})
def declared_concerns(program: Program, language: Language) -> dict[str, list[Concern]]:
    """The rules for the names that the repository's other files declare, as they are spelled at a site."""

    def read(glob: str, parse: Callable[[str], Any]) -> dict[str, Any]:
        return matcher(program).resources.read(program, glob, parse)[0]

    found: dict[str, list[Concern]] = {}
    for framework in watchlist(program, language).frameworks:
        for name, rules in framework.declared(read).items() if framework.declared else ():
            found.setdefault(name, []).extend([Concern(framework, rule, "") for rule in rules])
    return found


def _member_concerns(
    program: Program, language: Language, found: Found, wildcard: str = "*"
) -> tuple[Concern, ...]:
    """The rules for a mention, or a call, of any member of an external."""
    matched: list[Concern] = []
    for referent in found.referents:
        target = referent.target
        if isinstance(target, v.External) or (isinstance(target, Decl) and target.unit.stub):
            name = signatures.external_name(target) if isinstance(target, Decl) else target.name
            for concern in watchlist(program, language).concerns.get(
                f"{name.rpartition('.')[0]}.{wildcard}", ()
            ):
                matched.append(concern._replace(name=name))
    return tuple(matched)


def is_fluent(program: Program, language: Language, callee: Found) -> bool:
    """Whether a method gives back its receiver."""
    return not watchlist(program, language).fluent.isdisjoint(names_of(program, language, callee))


def is_known_call(program: Program, language: Language, callee: Found) -> bool:
    """Whether a framework describes a function, so that its source, even if indexed, is not looked into."""
    return any(True for _ in names_of(program, language, callee))


def names_of(program: Program, language: Language, found: Found) -> Iterator[str]:
    """The qualified names of a look-up: its external ones, and those that frameworks know it by."""
    for value in found.values:
        value = value.value if type(value) is v.Maybe else value
        if type(value) is v.External:
            yield value.name
        elif (type(value) is v.Callable or type(value) is v.Class) and value.decl.term.symbol:
            yield from _names(
                program, language, value.decl, value.receiver if type(value) is v.Callable else None
            )
    for referent in found.referents:
        if isinstance(referent.target, Decl) and type(referent.target.term) is terms.Variable:
            yield from _names(program, language, referent.target, None)


def type_names(program: Program, language: Language, values: Values) -> Iterator[str]:
    """The qualified names of the types of these values, and of their bases."""
    for value in values:
        if type(value) is v.External:
            yield value.name
        elif type(value) is v.Maybe:
            yield from type_names(program, language, (value.value,))
        elif type(value) is v.TypeVariable and type(value.decl.term) is terms.Type:
            yield from type_names(program, language, generics.bounds(program, value))
        elif isinstance(value, v.Object | v.Class):
            yield from _type_names(program, language, value.decl)


@query(on_cycle=())
def _type_names(program: Program, language: Language, decl: v.TypeDecl) -> tuple[str, ...]:
    found: list[str] = []
    for ancestor in mro.ancestors(program, decl):
        if type(ancestor.value) is v.External:
            found.append(ancestor.value.name)
        elif type(ancestor.value) is v.Object and ancestor.value.decl.term.symbol:
            found += _names(program, language, ancestor.value.decl, None)
    return tuple(found)


def _names(
    program: Program, language: Language, decl: Decl[terms.Declaration], receiver: v.TypeDecl | None
) -> Sequence[str]:
    names = _own_names(program, language, decl)
    if receiver is not None and len(names) > 1:
        # One inherited method goes by the name of each class that has it.
        owners = _type_names(program, language, receiver)
        return sorted(names, key=lambda name: name.rpartition(".")[0] not in owners)
    return names


@query(on_cycle=())
def _own_names(program: Program, language: Language, decl: Decl[terms.Declaration]) -> Sequence[str]:
    if decl.unit.stub:
        return [signatures.external_name(decl)]
    last = _last(decl.term.symbol.partition("(")[0].partition("#")[0])
    known = watchlist(program, language).by_last_name.get(last, ())
    return [name for module, name in known if decl in _in_repository(program, language, module, name)]


@query(on_cycle=())
def _in_repository(program: Program, language: Language, module: str, name: str) -> tuple[object, ...]:
    """The definitions that a framework's name stands for, where its own source is indexed."""
    found = _follow(program, language, module, name)
    held = [value.decl for value in found.values if isinstance(value, v.Callable | v.Class)]
    return (*held, *[referent.target for referent in found.referents])


@query(on_cycle=Found(()))
def _follow(program: Program, language: Language, module: str, name: str) -> Found:
    if name == module:
        home = modules.locate(program, language, module, "")
        return Found(_with_whole_export(program, home) if type(home) is v.ModuleValue else ())
    owner, _, last = name.rpartition(".")
    if not f"{owner}.".startswith(f"{module}."):
        return Found(())
    owners = _follow(program, language, module, owner).values
    found = members.member_of_any(program, generics.instances(program, owners, ()), last)
    declared = found if found.referents else Found(())
    # A type that has no name in the code, or only in its declarations, is known by a function that makes it.
    makers = [maker for maker, made in watchlist(program, language).results.items() if made == name]
    made = [
        result
        for maker in makers[:1]
        for value in _follow(program, language, module, maker).values
        for result in calls.result_without_arguments(program, value, language.rules)
    ]
    return v.merge([declared, Found(tuple([value for value in made if v.is_known(value)]))])


def _with_whole_export(program: Program, module: v.ModuleValue) -> Values:
    """A module, and the value that it exports as a whole."""
    wholes = [modules.declared(program, module, name) for name in module.language.whole_exports]
    return (module, *[value for found in wholes if found for value in found.values])


def _last(name: str) -> str:
    return plain(name.rpartition(".")[2])
