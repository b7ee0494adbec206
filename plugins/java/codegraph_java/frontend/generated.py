"""Members that have no source: default constructors, a record's accessors, and what Lombok generates.

A generated accessor has its field's symbol, so its callers are found on the field.
"""

from collections.abc import Mapping

from tree_sitter import Node

from codegraph.plugin import NOTHING, EdgeKind, Ref
from codegraph.plugin.terms import Call, Function, Instance, Parameter, Passing, Self, Super, Type, Variable
from codegraph_java.frontend.imports import qualified_type
from codegraph_java.frontend.lowering import Field, Lowering
from codegraph_java.frontend.modifiers import Modifiers
from codegraph_java.names import CONSTRUCTOR, component_name, method_name, primitive, type_name

_CONSTRUCTING = {
    *("NoArgsConstructor", "RequiredArgsConstructor", "AllArgsConstructor"),
    *("Data", "Value", "Builder", "SuperBuilder"),
}
_LOGGERS = {
    "Slf4j": "org.slf4j.Logger",
    "Log4j2": "org.apache.logging.log4j.Logger",
    "CommonsLog": "org.apache.commons.logging.Log",
    "Log": "java.util.logging.Logger",
}


def add_members(b: Lowering, modifiers: Modifiers, at: Node) -> None:
    """Add to the innermost owner what the compiler would, unless its body declares it."""
    owner = b.owners[-1]
    fields = [field for field in owner.fields if "static" not in field.keywords]
    if owner.form == "record_declaration":
        for position, field in enumerate(fields):
            _add(b, field.name, field, (), field.type)
            owner.members.bind(component_name(position), b.add(Variable("", field.type)))
    _constructor(b, modifiers, fields, at)
    if b"lombok" not in b.source:
        return
    for field in owner.fields:
        inherited = {} if "static" in field.keywords else modifiers.annotations
        _accessors(b, field, {**inherited, **field.annotations})
    if "Builder" in modifiers.annotations or "SuperBuilder" in modifiers.annotations:
        _builder(b, fields)
    for annotation in modifiers.annotations:
        if annotation in _LOGGERS:
            logger = b.add(Instance(qualified_type(b, _LOGGERS[annotation].split("."))))
            owner.members.bind("log", b.add(Variable("", logger, static=True)))


def _constructor(b: Lowering, modifiers: Modifiers, fields: list[Field], at: Node) -> None:
    """A constructor that stands for the class, so that calls reach neither a declared one nor a base's."""
    owner = b.owners[-1]
    if owner.form == "record_declaration":
        parameters = [_value(b, field) for field in fields]
    elif not _CONSTRUCTING.isdisjoint(modifiers.annotations) and b"lombok" in b.source:
        parameters = [b.add(Parameter("", passing=Passing.REST))]
    elif owner.extends and owner.name not in owner.arities and not b.is_stub:
        parameters = []
        b.site(EdgeKind.CALLS, b.add(Call(b.add(Super(owner.ref)))), at, "super")
    else:
        return
    owner.members.bind(CONSTRUCTOR, b.add(Function(b.current.id, tuple(parameters), overload=True)))


def _accessors(b: Lowering, field: Field, annotations: Mapping[str, str]) -> None:
    def wanted(specific: str, *general: str) -> bool:
        asked = not annotations.keys().isdisjoint((specific, *general))
        return asked and "NONE" not in annotations.get(specific, "")

    options = annotations.get("Accessors", "").replace(" ", "")
    fluent = "fluent=true" in options
    flag = field.type == b.instance(primitive("boolean"))
    stem = (
        field.name[2:] if flag and field.name.startswith("is") and field.name[2:3].isupper() else field.name
    )
    stem = stem[:1].upper() + stem[1:]
    this = b.add(Self(b.owners[-1].ref))
    if wanted("Getter", "Data", "Value"):
        _add(b, field.name if fluent else ("is" if flag else "get") + stem, field, (), field.type)
    if wanted("Setter", "Data") and "final" not in field.keywords:
        result = this if fluent or "chain=true" in options else NOTHING
        _add(b, field.name if fluent else f"set{stem}", field, (_value(b, field),), result)
    if wanted("With"):
        _add(b, f"with{stem}", field, (_value(b, field),), this)


def _builder(b: Lowering, fields: list[Field]) -> None:
    """Give the owner a `builder()` whose setters stand for the fields, and `build()` for the class."""
    owner = b.owners[-1]
    name = f"{owner.name}Builder"
    members, ref = b.members(), b.reserve()
    builder = b.add(Instance(b.fill(ref, Type("", members.ref))))
    for field in fields:
        members.bind(method_name(field.name), b.add(Function(field.symbol, (_value(b, field),), builder)))
    members.bind(method_name("build"), b.add(Function(b.current.id, (), b.add(Instance(owner.ref)))))
    if type_name(name) not in owner.members.bindings:
        owner.members.bind(type_name(name), ref)
    for method, static in (("builder", True), ("toBuilder", False)):
        if method not in owner.arities:
            owner.members.bind(method_name(method), b.add(Function(b.current.id, (), builder, static=static)))


def _value(b: Lowering, field: Field) -> Ref:
    return b.add(Parameter(field.name, type=field.type))


def _add(b: Lowering, name: str, field: Field, parameters: tuple[Ref, ...], result: Ref) -> None:
    owner = b.owners[-1]
    if len(parameters) not in owner.arities.get(name, ()):
        function = Function(
            field.symbol, parameters, result, static="static" in field.keywords, overload=True
        )
        owner.members.bind(method_name(name), b.add(function))
