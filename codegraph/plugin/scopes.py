"""Lexical scopes and reaching assignments, so that frontends bind locals and the resolver need not.

A use of a local points at the assignments that reach it: the latest in straight-line code, their
union after a branch or loop, and all of them from inside a closure.
"""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from enum import Enum, auto
from typing import Generic, TypeVar

import msgspec

from codegraph.plugin.table import TermTable
from codegraph.plugin.terms import (
    NOTHING,
    Loop,
    Member,
    Name,
    Narrow,
    Ref,
    Scope,
    binding_key,
    extension_name,
)


class ScopeKind(Enum):
    """What opens a scope."""

    MODULE = auto()
    MEMBERS = auto()
    """The members of a type. Functions inside it do not see its names."""
    FUNCTION = auto()
    BLOCK = auto()


_MEMBERS, _FUNCTION, _BLOCK = ScopeKind.MEMBERS, ScopeKind.FUNCTION, ScopeKind.BLOCK
_T = TypeVar("_T")


class Block(msgspec.Struct, Generic[_T]):
    """A `with` block that gives `value` and ends with a call. It is cheaper than a `contextmanager`."""

    value: _T
    leave: Callable[..., None]
    arguments: tuple[object, ...]

    def __enter__(self) -> _T:
        return self.value

    def __exit__(self, kind: object, error: object, traceback: object) -> None:
        self.leave(*self.arguments)


class Binding(msgspec.Struct, eq=False, gc=False):
    """One variable, with every term assigned to it. Uses of a `named` one are references."""

    named: bool
    terms: list[Ref] = []


class OpenScope:
    """A scope while its file is lowered. Frontends may add to `fallbacks` and set `public`."""

    __slots__ = ("bindings", "captured", "fallbacks", "kind", "label", "local", "parent", "public", "ref")

    def __init__(self, kind: ScopeKind, parent: "OpenScope | None") -> None:
        self.kind = kind
        self.local = kind is _FUNCTION or kind is _BLOCK
        self.parent = parent
        self.bindings: dict[str, Binding] = {}
        self.fallbacks: list[Ref] = []
        self.public: tuple[str, ...] | None = None
        self.captured: set[str] = set()
        self.label = ""
        self.ref = NOTHING

    def bind(self, name: str, term: Ref, *, named: bool = True) -> Binding:
        """Add `term` to what `name` may hold here, with no effect on the flow of control."""
        binding = self.bindings.get(key := binding_key(name))
        if binding is None:
            binding = self.bindings[key] = Binding(named, [term] if term else [])
        elif term and term not in binding.terms[-1:]:
            binding.terms.append(term)
        return binding


class Flow(msgspec.Struct, eq=False, gc=False):
    """What is known at one point of a function. After a jump, it is not `reachable`."""

    values: dict[Binding, Ref]
    narrowed: dict[Binding | Ref, Ref]
    reachable: bool = True


class Scopes(TermTable):
    """The scopes of one file.

    With `late_binding`, a closure sees every assignment to an outer variable, later ones too.
    Without it, a closure sees what was declared before it.
    """

    def __init__(self, path: str, *, late_binding: bool) -> None:
        super().__init__(path)
        self.module_scope = self.scope = OpenScope(ScopeKind.MODULE, None)
        self._late_binding = late_binding
        self._flow = Flow({}, {})
        self._kept: list[OpenScope] = []

    def enter(self, scope: ScopeKind | OpenScope) -> AbstractContextManager[OpenScope]:
        """Lower code inside a new scope of that kind, or inside one from `members`."""
        outer, flow = self.scope, self._flow
        inner = self.scope = scope if isinstance(scope, OpenScope) else OpenScope(scope, outer)
        if inner.kind is _FUNCTION:
            while inner.parent and inner.parent.kind is _MEMBERS:
                inner.parent = inner.parent.parent
            self._flow = Flow({} if self._late_binding else flow.values.copy(), flow.narrowed.copy())
        return Block(inner, self._leave, (inner, outer, flow))

    def _leave(self, inner: OpenScope, outer: OpenScope, flow: Flow) -> None:
        self.scope = outer
        if inner.kind is _FUNCTION:
            self._flow = flow
        elif self._flow.values:
            for binding in inner.bindings.values():
                self._flow.values.pop(binding, None)
        if inner.captured and inner.parent:
            inner.parent.captured |= inner.captured

    def members(self) -> OpenScope:
        """A new scope for the members of a type or the exports of a module. Its `ref` is ready."""
        scope = OpenScope(ScopeKind.MEMBERS, self.scope)
        self.keep(scope)
        return scope

    def keep(self, scope: OpenScope) -> Ref:
        """The scope's term. Local scopes get one only when something refers to them."""
        if not scope.ref:
            scope.ref, scope.label = self.reserve(), self.label()
            self._kept.append(scope)
            if scope.parent:
                self.keep(scope.parent)
        return scope.ref

    def declare(self, name: str, term: Ref, *, named: bool = False, scope: OpenScope | None = None) -> None:
        """Give `name` a value in the current scope. With `NOTHING`, only hoist the name.

        Mark a local function, class or import as `named`, so that its uses are references.
        """
        scope = scope or self.scope
        binding = scope.bind(name, term, named=named or not scope.local)
        if term:
            flow = self._flow
            flow.values[binding] = term
            if binding in flow.narrowed:
                del flow.narrowed[binding]

    def assign(self, name: str, term: Ref) -> None:
        """Give a new value to the nearest variable called `name`, or else to the module's."""
        self.declare(name, term, scope=self.scope_of(name) or self.module_scope)

    def scope_of(self, name: str) -> OpenScope | None:
        """The nearest scope that has declared `name` so far."""
        scope: OpenScope | None = self.scope
        key = binding_key(name)
        while scope and key not in scope.bindings:
            scope = scope.parent
        return scope

    def name(self, name: str) -> Ref:
        """The value of `name` at this point."""
        return self._look_up(name)[0]

    def _look_up(self, name: str) -> tuple[Ref, Binding | None]:
        scope, flow, key = self.scope, self._flow, binding_key(name)
        deferred: OpenScope | None = None
        while key not in scope.bindings and scope.parent:
            if deferred is None and scope.fallbacks:
                deferred = scope
            elif deferred is None and self._late_binding and scope.kind is _FUNCTION:
                deferred = scope.parent
            scope = scope.parent
        binding = scope.bindings.get(key)
        if binding is not None:
            known = flow.narrowed.get(binding) or (deferred is None and flow.values.get(binding))
            if known:
                return known, binding
        scope = deferred or scope
        if scope.parent:
            scope.captured.add(key)
        term = self.add(Name(scope.ref or self.keep(scope), name))
        return flow.narrowed.get(term, term), binding

    def member(self, base: Ref, name: str) -> Ref:
        """The value of `base.name` at this point."""
        return self.narrowed(self.add(Member(base, name)))

    def extensible_member(self, base: Ref, name: str) -> Ref:
        """The same, where an extension method that is in scope here stands in if no member suits."""
        if (narrowed := self.member(base, name)) != self.add(Member(base, name)):
            return narrowed
        scope, wanted = self.scope, extension_name(name)
        key = binding_key(wanted)
        while scope.parent and not scope.fallbacks and key not in scope.bindings:
            scope = scope.parent
        scope.captured.add(key)
        return self.add(Member(base, name, self.add(Name(self.keep(scope), wanted))))

    def narrowed(self, member: Ref) -> Ref:
        """The value of a `Member`, or of another term that can be narrowed, at this point."""
        return self._flow.narrowed.get(member, member)

    def narrow(self, name: str, term: Ref) -> None:
        """Let `name` mean `term` along this path, without assigning to it."""
        scope = self.scope_of(name)
        self._flow.narrowed[scope.bindings[binding_key(name)] if scope else self.name(name)] = term

    def narrow_member(self, base: Ref, name: str, term: Ref) -> None:
        """Let `base.name` mean `term` along this path."""
        self._flow.narrowed[self.add(Member(base, name))] = term

    def narrow_term(self, original: Ref, term: Ref) -> None:
        """Let `narrowed(original)` give `term` along this path: for a receiver, or a `Choice`."""
        self._flow.narrowed[original] = term

    def fork(self) -> Flow:
        """A copy of what is known here, for another path to start from."""
        return Flow(self._flow.values.copy(), self._flow.narrowed.copy(), self._flow.reachable)

    def switch(self, flow: Flow) -> Flow:
        """Go on along `flow`, and return the path that was left."""
        left, self._flow = self._flow, flow
        return left

    def jump(self) -> None:
        """End this path: a return, throw, break or continue."""
        self._flow.reachable = False

    def join(self, other: Flow) -> None:
        """Merge `other` into this path."""
        flow = self._flow
        if not other.reachable:
            return
        if not flow.reachable:
            self._flow = other
            return
        narrowed: dict[Binding | Ref, Ref] = {}
        for key in flow.narrowed | other.narrowed:
            ours, theirs = (
                side.narrowed.get(key) or (side.values.get(key) if isinstance(key, Binding) else key)
                for side in (flow, other)
            )
            if ours and theirs:
                narrowed[key] = self._rejoined(ours, theirs)
        flow.narrowed = narrowed
        for binding, term in other.values.items():
            if (current := flow.values.get(binding, NOTHING)) != term:
                flow.values[binding] = self.union(current, term)

    @contextmanager
    def optionally(self) -> Iterator[None]:
        """Lower code that may not run, so that the values from before it reach what follows too."""
        before = self.fork()
        yield
        self.join(before)

    def _rejoined(self, ours: Ref, theirs: Ref) -> Ref:
        """Either of two narrowings. The two outcomes of one test are together what was tested."""
        one, other = self.terms[ours], self.terms[theirs]
        if type(one) is Narrow and (
            one.base == theirs or other == Narrow(one.base, one.type, not one.negated)
        ):
            return one.base
        return other.base if type(other) is Narrow and other.base == ours else self.union(ours, theirs)

    @contextmanager
    def loop(self) -> Iterator[None]:
        """Lower a body that runs any number of times, so its assignments reach its own top."""
        before = self.fork()
        tops = {binding: self.reserve() for binding in before.values if not binding.named}
        self._flow.values.update(tops)
        assigned = {binding: len(binding.terms) for binding in tops}
        yield
        for binding, top in tops.items():
            after = self.union(*binding.terms[assigned[binding] :])
            self.fill(top, Loop(before.values[binding], after))
            if after:
                before.values[binding] = top
                before.narrowed.pop(binding, None)
        for binding, term in self._flow.values.items():
            if binding not in tops:
                before.values[binding] = self.union(before.values.get(binding, NOTHING), term)
        self._flow = before

    def _close_scopes(self) -> None:
        for scope in self._kept:
            names = {
                name: binding.terms
                for name, binding in scope.bindings.items()
                if not scope.local or name in scope.captured
            }
            parent = scope.parent.ref if scope.parent else NOTHING
            self.fill(scope.ref, Scope(scope.label, parent, names, tuple(scope.fallbacks), scope.public))
