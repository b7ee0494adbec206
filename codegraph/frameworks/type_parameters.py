"""The model of a generic repository, where only a type argument names it: the `T` of `Repository<T>`.

A method asks its callers about the object that they call it on, with a step that names the type parameter.
"""

from __future__ import annotations

from collections.abc import Sequence

from codegraph.frameworks import classes
from codegraph.frameworks.parameters import SELF
from codegraph.frameworks.tracing import Node, Tracer, outline
from codegraph.plugin import terms
from codegraph.plugin.findings import Passed, Template
from codegraph.resolve.engine import values as v
from codegraph.resolve.engine.unit import Decl
from codegraph.resolve.infer import generics, mro

_STEP = "<type> "


def asked(tracer: Tracer, method: str, values: v.Values) -> list[Template]:
    """A question to the callers of a method, for each type parameter in the types of some values."""
    variables = [each.decl for each in generics.nested(values) if type(each) is v.TypeVariable]
    steps = [_STEP + tracer.identity(each) for each in variables if _is_of_a_type(tracer, each)]
    return [(Passed(method, SELF, (step,)),) for step in dict.fromkeys(steps)]


def is_asked(passed: Passed) -> bool:
    """Whether it is such a question."""
    return passed.position == SELF and "".join(passed.steps[:1]).startswith(_STEP)


def answer(tracer: Tracer, caller: str, receivers: Sequence[Node], question: Passed) -> list[Template]:
    """The classes that a receiver has for the type parameter. A caller that is generic too asks its own.

    An interface has type parameters of its own, so all of its arguments count.
    """
    values = (
        [value for node in receivers for value in tracer.values(node)] if receivers else _own(tracer, caller)
    )
    values = [
        bound
        for value in values
        for bound in (generics.bounds(tracer.program, value) if type(value) is v.TypeVariable else (value,))
    ]
    pairs = [pair for value in values if type(value) is v.Object for pair in _arguments(tracer, value)]
    exact = [given for parameter, given in pairs if _STEP + tracer.identity(parameter) == question.steps[0]]
    given = tuple([value for each in exact or [given for _, given in pairs] for value in each])
    models: list[Template] = [(tracer.identity(decl),) for decl in classes.among(given, v.Object)]
    return models or asked(tracer, caller, given)


def _own(tracer: Tracer, method: str) -> list[v.Value]:
    """The receiver of a call that writes none: the object of the method around it."""
    unit, owner = tracer.home.unit, method.partition("::")[2].partition("(")[0].rpartition(".")[0]
    ref = outline(tracer.program, unit).types.get(owner)
    return [v.Object(unit.decl(ref))] if ref else []


def _arguments(tracer: Tracer, value: v.Object) -> v.Env:
    """The type arguments of an object and of its bases."""
    bases = tuple([each.value for each in mro.ancestors(tracer.program, value.decl)[1:]])
    own = value.env or tuple(
        [(each, (v.TypeVariable(each),)) for each in generics.parameters_of(tracer.program, value.decl)]
    )
    inherited = [
        pair for each in generics.substitute(bases, own) if type(each) is v.Object for pair in each.env
    ]
    return (*own, *inherited)


def _is_of_a_type(tracer: Tracer, variable: Decl[terms.Term]) -> bool:
    table = tracer.frame(variable.unit).unit.terms
    return any(variable.ref in table[ref].type_parameters for ref in terms.refs_of(table, terms.Type))
