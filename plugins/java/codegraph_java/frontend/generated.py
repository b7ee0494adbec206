"""Members that have no source: default constructors, a record's accessors, and what Lombok generates.

A generated accessor has its field's symbol, so its callers are found on the field.
"""

from tree_sitter import Node

from codegraph.plugin import EdgeKind
from codegraph.plugin.terms import Call, Function, Parameter, Passing, Super, Variable
from codegraph_java.frontend import lombok
from codegraph_java.frontend.lowering import Field, Lowering
from codegraph_java.frontend.modifiers import Modifiers
from codegraph_java.names import CONSTRUCTOR, component_name


def add_members(b: Lowering, modifiers: Modifiers, at: Node) -> None:
    """Add to the innermost owner what the compiler would, unless its body declares it."""
    owner = b.owners[-1]
    fields = [field for field in owner.fields if "static" not in field.keywords]
    if owner.form == "record_declaration":
        for position, field in enumerate(fields):
            b.accessor(owner, field.name, field, field.type)
            owner.members.bind(component_name(position), b.add(Variable("", field.type)))
    if b.uses_lombok:
        lombok.add_members(b, modifiers.annotations)
    _constructor(b, modifiers, fields, at)


def _constructor(b: Lowering, modifiers: Modifiers, fields: list[Field], at: Node) -> None:
    """The constructor has the class's symbol, so that its calls are not taken for another constructor's."""
    owner = b.owners[-1]
    if owner.form == "record_declaration":
        parameters = [b.add(Parameter(field.name, type=field.type)) for field in fields]
    elif b.uses_lombok and lombok.adds_constructor(modifiers.annotations):
        parameters = [b.add(Parameter("", passing=Passing.REST))]
    elif owner.extends and owner.name not in owner.arities and not b.is_stub:
        parameters = []
        b.site(EdgeKind.CALLS, b.add(Call(b.add(Super(owner.ref)))), at, "super")
    else:
        return
    owner.members.bind(CONSTRUCTOR, b.add(Function(b.current.id, tuple(parameters), overload=True)))
