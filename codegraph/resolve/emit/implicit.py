"""The calls that no call in the source spells: those of syntax, of accessors, and of callbacks.

No compiler lists them among a function's calls, so each is a possible edge, and only to the repository.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from codegraph.model import EdgeKind, Reason
from codegraph.plugin import terms
from codegraph.plugin.facts import special_method_key
from codegraph.plugin.language import Language
from codegraph.resolve.emit import edges
from codegraph.resolve.emit.edges import EdgeHead
from codegraph.resolve.engine import values as v
from codegraph.resolve.engine.memo import query
from codegraph.resolve.engine.program import Program
from codegraph.resolve.engine.unit import Decl
from codegraph.resolve.engine.values import Callable, Referent, Value, Values
from codegraph.resolve.infer import calls, evaluation, members, mro, signatures

_RECEIVERS = frozenset({v.Object, v.TypeVariable, v.SuperValue, v.ModuleValue})
_UNDESCRIBED = frozenset({v.External, v.Open, v.UnknownValue})


def may_have_our_members(value: Value) -> bool:
    """Whether a look-up on a value can lead to the repository. One on a string or a list cannot."""
    if type(value) is v.Object:
        return not value.decl.unit.stub or bool(value.decl.term.extension_key)
    return type(value) not in _UNDESCRIBED


def of_syntax(program: Program, receiver: Value, spelled: str) -> tuple[EdgeHead, ...]:
    """The edges for a site of `Builder.implicit_call`, whose name is `spelled`, on one receiver."""
    return _of_syntax(program, receiver, spelled) if may_have_our_members(receiver) else ()


@query(on_cycle=())
def _of_syntax(program: Program, receiver: Value, spelled: str) -> tuple[EdgeHead, ...]:
    methods, _, then = spelled.partition("\n")
    receiver = v.certain(receiver)
    if spelled == v.CALL and type(receiver) is Callable:
        return tuple(possible_links(program, [Referent(receiver.decl, receiver.receiver)], Reason.IMPLICIT))
    if type(receiver) not in _RECEIVERS:
        return ()
    for name in methods.split(" "):
        if _lacks(program, receiver, name):
            continue
        found = members.member(program, receiver, name)
        functions = [value for value in found.values if type(value) is Callable]
        if _are_ours(found.referents):
            # `__radd__ = __add__` is a field that holds the method.
            called = [Referent(each.decl, each.receiver) for each in functions] or found.referents
            results = [made for each in functions if then for made in signatures.returned(program, each)]
            later = [link for made in results for link in of_syntax(program, made, then)]
            return (*possible_links(program, called, Reason.IMPLICIT), *later)
    return ()


def _lacks(program: Program, receiver: Value, name: str) -> bool:
    """Whether no ancestor of a receiver's type declares a name. Most lack a special method, so it pays."""
    decl = getattr(receiver, "decl", None)
    return decl is not None and type(decl.term) is terms.Type and not any(mro.declarers(program, decl, name))


@query(on_cycle=False)
def may_be_ours(program: Program, language: Language, spelled: str) -> bool:
    """Whether any type of the repository has one of the special methods of such a site."""
    names = spelled.split()
    return spelled == v.CALL or any(
        program.is_published(language, special_method_key(name)) for name in names
    )


@query(on_cycle=())
def names_of_ours(program: Program, language: Language, spelled: str) -> list[str]:
    """Those of such a site's methods that some type of the repository has."""
    names = spelled.replace(".", " ").split(" ")
    return [terms.plain(name) for name in names if may_be_ours(program, language, name)]


@query(on_cycle=())
def of_access(
    program: Program, language: Language, owner: Value, name: str, is_write: bool
) -> tuple[EdgeHead, ...]:
    """The edges to the setters, descriptors and catch-all methods that a use of `owner.name` runs."""
    owner, types = v.certain(owner), program.types[language]
    if type(owner) not in _RECEIVERS and type(owner) is not v.Class:
        return ()
    found, links = members.member(program, owner, name), []
    for referent in found.referents:
        member = referent.target
        if type(member) is not Decl or member.unit.stub:
            continue
        if type(member.term) is terms.Function and member.term.setter and is_write:
            setter = Referent(member.unit.decl(member.term.setter), referent.receiver)
            links += possible_links(program, [setter], Reason.IMPLICIT)
        elif type(member.term) is terms.Variable:
            method = (types.descriptor_setter if is_write else types.descriptor_getter)(member.term)
            for value in evaluation.value_of(program, member) if method else ():
                links += of_syntax(program, value, method)
    is_declared = not found.guess and any(not referent.possible for referent in found.referents)
    if method := types.write_interceptor if is_write else "" if is_declared else types.read_interceptor:
        links += of_syntax(program, owner, method)
    return tuple(links)


def callback_positions(program: Program, function: Callable, match: signatures.Match) -> Iterator[int]:
    """The arguments that a stub's function takes as functions, and so calls."""
    for position, parameter in match.takers.items():
        wanted = signatures.parameter_type(program, parameter)
        if any(
            type(form) is Callable for each in wanted for form in signatures.callable_forms(program, each)
        ):
            yield position


def of_callback(program: Program, language: Language, given: Values) -> list[EdgeHead]:
    """The edges from a call of a library function to the functions or classes that it is given to call."""
    return [
        link for value in given for link in of_value(program, language, v.certain(value), Reason.CALLBACK)
    ]


def of_value(
    program: Program, language: Language, value: Value, reason: str, kind: str = EdgeKind.CALLS
) -> list[EdgeHead]:
    """The edges for a call of a function or class whose arguments are not at hand."""
    if type(value) is not v.Class:
        forms = [form for form in signatures.callable_forms(program, value) if type(form) is Callable]
        called = [Referent(form.decl, form.receiver) for form in forms]
        if not called and type(value) is v.Object and value.decl.term.bases and not value.decl.unit.stub:
            called = list(_as_function(program, value))
        return possible_links(program, called, reason, kind)
    kind = EdgeKind.INSTANTIATES if kind == EdgeKind.CALLS else kind
    return [
        *possible_links(program, [Referent(value.decl)], reason, kind),
        *of_constructors(program, language, value, reason, kind),
    ]


def _as_function(program: Program, value: v.Object) -> Iterator[Referent]:
    """An object's method that implements a library's functional interface, as `run` does `Runnable`."""
    for base in [each.value for each in mro.ancestors(program, value.decl)]:
        if type(base) is v.Object and base.decl.unit.stub and base.decl.term.interface:
            wanted = [
                form.decl for form in signatures.callable_forms(program, base) if type(form) is Callable
            ]
            for name in mro.member_names(program, base.decl) if wanted else ():
                if any(each.target in wanted for each in members.member(program, base, name).referents):
                    yield from members.member(program, value, name).referents


@query(on_cycle=())
def of_constructors(
    program: Program, language: Language, made: Value, reason: str, kind: str
) -> tuple[EdgeHead, ...]:
    """The edges to every constructor that making an object of a class may run."""
    found = [Referent(each.decl) for each in calls.constructors(program, made, language)]
    return tuple(possible_links(program, found, reason, kind, implied=True))


def _are_ours(referents: Iterable[Referent]) -> bool:
    return any(type(each.target) is Decl and not each.target.unit.stub for each in referents)


def possible_links(
    program: Program, referents: Iterable[Referent], reason: str, kind: str = "", implied: bool = False
) -> list[EdgeHead]:
    """A possible edge to each of these that is the repository's. With no `kind`, a function is called."""
    links: list[EdgeHead] = []
    for referent in referents:
        target = referent.target
        if type(target) is Decl and target.term.symbol and not target.unit.stub:
            usual = EdgeKind.CALLS if type(target.term) is terms.Function else EdgeKind.REFERENCES
            links += edges.links(
                program, kind or usual, Referent(target, referent.receiver, True), reason, implied
            )
    return links
