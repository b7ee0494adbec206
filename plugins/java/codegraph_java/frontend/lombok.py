"""The members that Lombok generates: accessors, constructors, builders and loggers."""

import re
from collections.abc import Mapping

from codegraph.plugin import NOTHING, Ref
from codegraph.plugin.terms import Base, Function, Instance, Member, Parameter, Passing, Self, Type, Variable
from codegraph_java.frontend.imports import qualified_type
from codegraph_java.frontend.lowering import Field, Lowering, Owner
from codegraph_java.names import CONSTRUCTOR, method_name, primitive, type_name

_CONSTRUCTING = ("NoArgsConstructor", "RequiredArgsConstructor", "AllArgsConstructor", "Data", "Value")
_BUILDING = ("Builder", "SuperBuilder")
_LOGGERS = {
    "Slf4j": "org.slf4j.Logger",
    "XSlf4j": "org.slf4j.ext.XLogger",
    "Log4j": "org.apache.log4j.Logger",
    "Log4j2": "org.apache.logging.log4j.Logger",
    "CommonsLog": "org.apache.commons.logging.Log",
    "JBossLog": "org.jboss.logging.Logger",
    "Flogger": "com.google.common.flogger.FluentLogger",
    "Log": "java.util.logging.Logger",
}
_PLURALS = (
    ("ies", "y"),
    ("sses", "ss"),
    ("shes", "sh"),
    ("ches", "ch"),
    ("xes", "x"),
    ("uses", "us"),
    ("s", ""),
)


def adds_constructor(annotations: Mapping[str, str]) -> bool:
    """Whether a class with these annotations gets a constructor."""
    return not annotations.keys().isdisjoint((*_CONSTRUCTING, *_BUILDING))


def add_members(b: Lowering, annotations: Mapping[str, str]) -> None:
    """Add to the innermost owner what its annotations, and those of its members, ask for."""
    owner = b.owners[-1]
    for field in owner.fields:
        inherited = {} if "static" in field.keywords else annotations
        _accessors(b, field, {**inherited, **field.annotations})
    for name, text in annotations.items():
        if name in _BUILDING:
            fields = [field for field in owner.fields if "static" not in field.keywords]
            _builder(b, text, fields, _all_arguments_constructor(b, len(fields)), b.add(Instance(owner.ref)))
        elif name in _LOGGERS:
            logger = b.add(Instance(qualified_type(b, _LOGGERS[name].split("."))))
            owner.members.bind("log", b.add(Variable("", logger, static=True)))
        elif name in _CONSTRUCTING and (factory := _option(text, "static(?:Name|Constructor)")):
            anything = b.add(Parameter("", passing=Passing.REST))
            function = Function(
                b.current.id, (anything,), b.add(Instance(owner.ref)), static=True, overload=True
            )
            owner.members.bind(method_name(factory), b.add(function))
    for text, function in owner.builders:
        _builder(
            b, text, _as_fields(b, function), function.symbol, function.result or b.add(Instance(owner.ref))
        )


def _accessors(b: Lowering, field: Field, annotations: Mapping[str, str]) -> None:
    def wanted(specific: str, *general: str) -> bool:
        asked = not annotations.keys().isdisjoint((specific, *general))
        return asked and "NONE" not in annotations.get(specific, "")

    owner = b.owners[-1]
    options = annotations.get("Accessors", "").replace(" ", "")
    fluent = "fluent=true" in options
    flag = field.type == b.instance(primitive("boolean"))
    has_prefix = flag and field.name.startswith("is") and field.name[2:3].isupper()
    stem = _capitalised(field.name[2:] if has_prefix else field.name)
    this = b.add(Self(owner.ref))
    if wanted("Getter", "Data", "Value"):
        b.accessor(owner, field.name if fluent else ("is" if flag else "get") + stem, field, field.type)
    if wanted("Setter", "Data") and "final" not in field.keywords:
        result = this if fluent or "chain=true" in options else NOTHING
        b.accessor(owner, field.name if fluent else f"set{stem}", field, result, field.type)
    if wanted("With"):
        b.accessor(owner, f"with{stem}", field, this, field.type)


def _builder(b: Lowering, annotation: str, fields: list[Field], runs: str, result: Ref) -> None:
    """A builder's setters stand for the fields, and its `build()` for the symbol that it `runs`."""
    owner = b.owners[-1]
    builder = _builder_class(b, annotation)
    this, prefix = b.add(Self(builder.ref)), _option(annotation, "setterPrefix")
    for field in fields:
        singular = [_singular(field)] if "Singular" in field.annotations else []
        for name in (field.name, *singular):
            # The singular takes one element or entry, so no parameter is given a type.
            setter = Function(
                field.symbol, (b.add(Parameter("", passing=Passing.REST)),), this, overload=True
            )
            if name not in builder.arities:
                builder.members.bind(
                    method_name(prefix + _capitalised(name) if prefix else name), b.add(setter)
                )
        if singular:
            b.accessor(builder, f"clear{_capitalised(field.name)}", field, this)
    instance = b.add(Instance(builder.ref))
    for holder, name, function in (
        (builder, _option(annotation, "buildMethodName") or "build", Function(runs, (), result)),
        (
            owner,
            _option(annotation, "builderMethodName") or "builder",
            Function(b.current.id, (), instance, static=True),
        ),
        (owner, "toBuilder", Function(b.current.id, (), instance)),
    ):
        if name not in holder.arities and method_name(name) not in holder.members.bindings:
            holder.members.bind(method_name(name), b.add(function))


def _builder_class(b: Lowering, annotation: str) -> Owner:
    """Lombok completes a builder class that the source declares in part."""
    owner = b.owners[-1]
    name = _option(annotation, "builderClassName") or f"{owner.name}Builder"
    if name not in owner.nested:
        builder = owner.nested[name] = Owner(name, "class_declaration", b.reserve(), b.members())
        bases: tuple[Ref, ...] = ()
        if owner.superclass and annotation.removeprefix("lombok.experimental.").startswith("SuperBuilder"):
            bases = (b.add(Base(b.add(Instance(b.add(Member(owner.superclass, type_name("$builder"))))))),)
        b.fill(builder.ref, Type("", builder.members.ref, bases))
        owner.members.bind(type_name(name), builder.ref)
    owner.members.bind(type_name("$builder"), owner.nested[name].ref)
    return owner.nested[name]


def _all_arguments_constructor(b: Lowering, count: int) -> str:
    """The declared constructor that takes every field, or else the class, which stands for Lombok's."""
    declared = b.owners[-1].members.bindings.get(CONSTRUCTOR)
    functions = [b.terms[ref] for ref in declared.terms] if declared else []
    fitting = (each.symbol for each in functions if type(each) is Function and len(each.parameters) == count)
    return next(fitting, b.current.id)


def _as_fields(b: Lowering, function: Function) -> list[Field]:
    """A builder on a method or constructor sets its parameters. One stands for the field of its name."""
    fields = {field.name: field for field in b.owners[-1].fields}
    parameters = [term for ref in function.parameters if type(term := b.terms[ref]) is Parameter]
    return [
        fields.get(each.name) or Field(each.name, b.current.id, each.type, set(), {}) for each in parameters
    ]


def _singular(field: Field) -> str:
    if written := re.search(r'"(\w+)"', field.annotations["Singular"]):
        return written[1]
    forms = (field.name.removesuffix(plural) + one for plural, one in _PLURALS if field.name.endswith(plural))
    return next(forms, field.name)


def _option(annotation: str, name: str) -> str:
    given = re.search(rf'\b{name}\s*=\s*"(\w*)"', annotation)
    return given[1] if given else ""


def _capitalised(name: str) -> str:
    return name[:1].upper() + name[1:]
