"""Classes: their bases, their members, and the attributes that their methods assign."""

import re

from tree_sitter import Node

from codegraph.plugin import (
    UNKNOWN,
    EdgeKind,
    Ref,
    ScopeKind,
    SymbolKind,
    Trait,
    parts,
    spaced,
    structural_key,
)
from codegraph.plugin.terms import (
    Base,
    Function,
    Inheritance,
    Instance,
    Member,
    Parameter,
    Passing,
    Possibly,
    Self,
    Super,
    Tuple,
    Type,
    Variable,
)
from codegraph_python.frontend.annotations import annotation, subscripted, type_parameters
from codegraph_python.frontend.calls import callee_of
from codegraph_python.frontend.decorators import apply_decorators, inertness
from codegraph_python.frontend.expressions import KEY
from codegraph_python.frontend.lowering import Body, Class, Decorator, Lowering, field, handles
from codegraph_python.frontend.strings import docstring, variable_doc

_TYPING_MARKERS = ("Generic", "Protocol")
_TYPING = re.compile("typing|compat")
_ENUMS = ("Enum", "Flag", "IntFlag", "TextChoices", "IntegerChoices")
_RECORD_MAKERS = ("dataclass", "define", "frozen", "mutable", "s", "attrs")
_RECORD_BASES = ("NamedTuple", "BaseModel", "Struct")


@handles("class_definition")
def _undecorated(b: Lowering, node: Node) -> None:
    class_(b, node, node, [])


def class_(b: Lowering, node: Node, span: Node, decorators: list[Decorator]) -> None:
    """Declare a class whose source, with its decorators, is `span`."""
    at, listed = field(node, "name"), node.child_by_field_name("superclasses")
    arguments = parts(listed)
    base_names = [_base_name(b, argument) for argument in arguments]
    definition = b.define(
        b.text(at),
        _kind(base_names),
        span,
        at,
        signature=b.signature(node),
        doc=docstring(b, field(node, "body")),
        decorators=[b.header(decorator.node) for decorator in decorators],
        traits=inertness(decorators),
    )
    outer, scope, term = b.body, b.scope, b.reserve()
    with b.inside(definition), b.enter(ScopeKind.BLOCK) as header:
        variables = tuple(type_parameters(b, node.child_by_field_name("type_parameters")).values())
        bases, keywords = _bases(b, arguments)
        applied, _ = apply_decorators(b, decorators, term)
        describes_source = b.path.endswith(".pyi") and not b.is_stub
        b.redefine(
            definition.name, b.first(b.twin(definition), term) if describes_source else term, span, scope
        )
        # The names of a class body are hidden from the classes inside it.
        while header.parent and header.parent.kind is ScopeKind.MEMBERS:
            header.parent = header.parent.parent
        b.scope = header if variables else header.parent or header
        is_test_case = any(name.endswith("TestCase") for name in base_names)
        owner = Class(definition, term, b.members(), base_names, decorators, is_test_case)
        with b.enter(owner.members):
            b.body = Body(owner.members, owner)
            b.lower_children(field(node, "body"))
            _declare_assigned(b, owner)
            _declare_initialiser(b, owner)
            _declare_keys(b, owner)
        # Frameworks read `table=True` as the member `<table>`.
        for keyword in sorted(keywords.keys() - {"metaclass", "total"}):
            owner.members.bind(f"<{keyword}>", keywords[keyword])
        b.body = outer
    if "NamedTuple" in base_names:
        bases += (b.add(Base(b.add(Tuple(tuple(owner.annotated.values()))), Inheritance.CONFORMS)),)
    bases += tuple([b.add(Base(b.add(Possibly(each)), Inheritance.EMBEDS)) for each in owner.delegates])
    if arguments:
        b.implicit_call(b.add(Super(term)), at, "__init_subclass__")
    is_protocol = owner.is_protocol
    b.fill(
        term,
        Type(
            definition.id, owner.members.ref, bases, variables, is_protocol, is_protocol, decorators=applied
        ),
    )
    if is_protocol:
        _publish_protocol(b, owner)
    if "ABC" in base_names or any("ABCMeta" in b.text(argument) for argument in arguments):
        definition.traits += (Trait.ABSTRACT,)


def _base_name(b: Lowering, base: Node) -> str:
    """A base's last name. Networking libraries have a `Protocol` of their own, which is told apart."""
    qualified = b.qualified(generic[0] if (generic := subscripted(base)) else base)
    module, _, name = qualified.rpartition(".")
    return "" if name in _TYPING_MARKERS and not (_TYPING.search(module) or b.is_stub) else name


def _kind(base_names: list[str]) -> SymbolKind:
    if "Protocol" in base_names:
        return SymbolKind.INTERFACE
    is_enum = any(name in _ENUMS or name.endswith("Enum") for name in base_names)
    return SymbolKind.ENUM if is_enum else SymbolKind.CLASS


def _bases(b: Lowering, arguments: list[Node]) -> tuple[tuple[Ref, ...], dict[str, Ref]]:
    """A class's bases, and its keywords."""
    bases: list[Ref] = []
    keywords: dict[str, Ref] = {}
    for argument in arguments:
        if argument.type == "keyword_argument":
            keywords[b.text(field(argument, "name"))] = b.lower(field(argument, "value"))
            continue
        head, items = subscripted(argument) or (argument, [])
        base, at, name = callee_of(b, head)
        is_marker = _base_name(b, head) in (*_TYPING_MARKERS, "object", "ABC")
        b.site((EdgeKind.REFERENCES if is_marker else EdgeKind.EXTENDS).value, base, at, name)
        values = tuple([annotation(b, item) or UNKNOWN for item in items])
        if not is_marker:
            bases.append(b.add(Base(b.add(Instance(base, values)))))
        elif values:
            # A class takes the variables that its bases leave open, in order, so this base goes first.
            bases.insert(0, b.add(Base(b.typing("Generic", b.union(*values)), Inheritance.CONFORMS)))
    return tuple(bases), keywords


def _declare_assigned(b: Lowering, owner: Class) -> None:
    for name, assigned in owner.assigned.items():
        definition = b.variables.get((owner.members, name))
        if definition is None and name in owner.members.bindings:
            continue
        definition = definition or b.define(
            name,
            SymbolKind.FIELD,
            assigned.statement,
            assigned.at,
            signature=b.signature(assigned.statement),
            doc=variable_doc(b, assigned.statement),
        )
        value = b.union(*assigned.values)
        owner.members.bind(name, b.add(Variable(definition.id, assigned.type, value)))


def _declare_initialiser(b: Lowering, owner: Class) -> None:
    """Give a dataclass or the like the `__init__` that is generated from its annotated fields."""
    is_record = any(decorator.name in _RECORD_MAKERS for decorator in owner.decorators)
    is_record_base = any(name in _RECORD_BASES for name in owner.base_names)
    if not (is_record or is_record_base) or "__init__" in owner.members.bindings:
        return
    # Inherited fields come first, so the positions of a subclass's own are not known here.
    passing = (
        Passing.KEYWORD if set(owner.base_names) - {*_RECORD_BASES, *_TYPING_MARKERS} else Passing.POSITIONAL
    )
    receiver, parameters = b.add(Self(owner.term)), []
    for name, type in owner.annotated.items():
        parameters.append(b.add(Parameter(name, b.slot(name), type, optional=True, passing=passing)))
        b.store(b.add(Member(receiver, name)), parameters[-1])
    rests = [b.add(Parameter("", passing=rest)) for rest in (Passing.REST, Passing.KEYWORD_REST)]
    owner.members.bind("__init__", b.add(Function("", (*parameters, *rests))))


def _declare_keys(b: Lowering, owner: Class) -> None:
    """Let subscripts find the fields of what may be a `TypedDict`: a subclass with annotations alone."""
    bindings = owner.members.bindings
    if owner.base_names and not owner.decorators and bindings.keys() == owner.annotated.keys():
        for name in owner.annotated:
            owner.members.bind(spaced(name, KEY), bindings[name].terms[0])


def _publish_protocol(b: Lowering, owner: Class) -> None:
    methods = [
        name
        for name, binding in owner.members.bindings.items()
        if any(isinstance(b.terms[term], Function) for term in binding.terms)
    ]
    # The longest name is likely the rarest, so the fewest classes are checked against the protocol.
    if methods and not b.is_stub:
        b.publish(structural_key(max(methods, key=len)), owner.term)
