"""The state of one file's lowering."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import ClassVar, NamedTuple

from tree_sitter import Node

from codegraph.plugin import (
    NOTHING,
    UNKNOWN,
    Definition,
    EdgeKind,
    Flow,
    OpenScope,
    Ref,
    ScopeKind,
    SymbolKind,
    Walker,
)
from codegraph.plugin.terms import (
    Call,
    Instance,
    Literal,
    Member,
    Module,
    Possibly,
    Project,
    Self,
    Union,
    Variable,
)
from codegraph_javascript.frontend.comments import documentation
from codegraph_javascript.names import TYPESCRIPT


@dataclass(eq=False)
class Shape:
    """A class, function or object that this file declares, and to which assignments may still add.

    The symbols of its members lie in `parent`, with ids that start with `prefix`. They are as exported
    as the parent if the shape is `public`. An `escaping` object has no name: what holds it uses its methods.
    """

    parent: Definition
    prefix: str
    public: bool = False
    escaping: bool = False
    symbol: str = ""
    function: Ref = NOTHING
    interface: bool = False
    superclass: Ref = UNKNOWN
    type: Ref = NOTHING
    scope: OpenScope | None = None
    type_parameters: tuple[Ref, ...] = ()
    decorators: tuple[Ref, ...] = ()
    bases: list[Ref] = field(default_factory=list)
    fields: dict[str, Definition] = field(default_factory=dict)
    closed: set[str] = field(default_factory=set)
    """The members whose declaration says all: an assignment adds nothing to them."""
    inner: dict[str, "Side"] = field(default_factory=dict)


class Side(NamedTuple):
    """A shape's own properties (`static`) or those of its objects."""

    shape: Shape
    static: bool = False


@dataclass
class Component:
    """A component of Vue or Svelte. `registered` has what the tags of its template mean."""

    shape: Shape
    props: Shape
    registered: dict[str, Ref] = field(default_factory=dict)


@dataclass
class Naming:
    """The name that a declaration gives to a function or class. With a `side`, it is a member."""

    name: str
    at: Node
    span: Node
    side: Side | None = None
    traits: tuple[str, ...] = ()
    private: bool = False


@dataclass
class Frame:
    """The function that is being lowered. `side` is what `this.x = ...` adds to."""

    this: Ref = UNKNOWN
    side: Side | None = None
    expected: Ref = NOTHING
    returns: list[Ref] = field(default_factory=list)
    yields: list[Ref] = field(default_factory=list)
    breaks: list[list[Flow]] = field(default_factory=list)


class Lowering(Walker):
    """A walker that knows JavaScript. Tables with `int` keys hold what a parent tells a node, by its id."""

    member_forms: ClassVar = {"member_expression": ("object", "property")}

    def __init__(self, path: str, source: bytes, extension: str, *, module: str, is_test: bool) -> None:
        super().__init__(path, source, module=module, is_test=is_test, late_binding=True)
        self.is_typescript = extension in TYPESCRIPT
        self.import_statements: list[Node] = []
        self.has_jsdoc = not self.is_typescript and b"/**" in source
        self.is_ambient = path.lower().endswith((".d.ts", ".d.mts", ".d.cts"))
        self.is_module = False
        self.exports = self.members()
        self.exports_side = Side(Shape(self.module, "", public=True, scope=self.exports))
        self.commonjs: list[Ref] = []
        self.commonjs_side: Side | None = None
        self.exported_names: set[str] = set()
        self.global_names: set[str] = set()
        self.public_members: list[Definition] = []
        self.frame = Frame()
        self.function_scope = self.top_scope = self.module_scope
        self.namespace: Side | None = None
        self.component: Component | None = None
        self.jsx_count = 0
        self.open_shapes: list[Shape] = []
        self.side_of_value: dict[Ref, Side] = {}
        self.side_of_name: dict[tuple[OpenScope, str], Side] = {}
        self.declared_types: dict[tuple[OpenScope, str], Ref] = {}
        self.variables: dict[tuple[OpenScope, str], Definition] = {}
        self.namings: dict[int, Naming] = {}
        self.literal_sides: dict[int, Side] = {}
        self.spans: dict[int, Node] = {}
        self.receivers: dict[int, Ref] = {}
        self.elements: dict[int, Ref] = {}
        self.lowered: set[int] = set()
        self.hoisted: dict[int, list[tuple[Node, Ref]]] = {}

    def access_path(self, node: Node) -> Ref:
        return self.frame.this if node.type == "this" else super().access_path(node)

    def symbol(
        self, naming: Naming, kind: SymbolKind, signature: str, traits: Iterable[str] = ()
    ) -> Definition:
        """Define what `naming` names."""
        shape = naming.side.shape if naming.side else None
        static = ("static",) if naming.side and naming.side.static else ()
        definition = self.define(
            naming.name,
            kind,
            naming.span,
            naming.at,
            parent=shape.parent if shape else None,
            qualifier=shape.prefix if shape and shape.prefix != shape.parent.id else None,
            signature=signature,
            doc="" if self.is_stub else documentation(self.source, naming.span.start_byte),
            traits=dict.fromkeys((*naming.traits, *static, *traits)),
        )
        if shape and shape.public and not naming.private:
            self.public_members.append(definition)
        return definition

    def naming(self, node: Node, at: Node) -> Naming:
        """How a declaration names itself. Its span takes in the `export` before it."""
        return Naming(self.text(at), at, self.spans.get(node.id, node))

    def open(self, shape: Shape) -> OpenScope:
        """The scope of a shape's members. Most functions need neither that nor its `type`."""
        if not shape.type:
            shape.type = self.reserve()
            self.open_shapes.append(shape)
        if shape.scope is None:
            shape.scope = self.members()
        return shape.scope

    def receiver(self, side: Side) -> Ref:
        """What `this` means in a member of `side`."""
        self.open(side.shape)
        return side.shape.function or side.shape.type if side.static else self.add(Self(side.shape.type))

    def object_of(self, shape: Shape) -> Ref:
        """An object of the shape."""
        self.open(shape)
        return self.add(Instance(shape.type))

    @contextmanager
    def function_body(self, frame: Frame) -> Iterator[None]:
        """Lower code that has its own `var` scope and flow of control."""
        outer = self.frame, self.function_scope
        with self.enter(ScopeKind.FUNCTION) as scope:
            self.frame, self.function_scope = frame, scope
            yield
        self.frame, self.function_scope = outer

    def is_free(self, name: str) -> bool:
        """Whether nothing in the file shadows a global name here."""
        return self.scope_of(name) is None

    def string(self, node: Node | None) -> str | None:
        """The text of a constant string, with escapes as they are written."""
        if node is None or node.type not in ("string", "template_string"):
            return None
        if any(child.type == "template_substitution" for child in node.named_children):
            return None
        return self.text(node)[1:-1]

    def key(self, node: Node) -> str:
        """The name of a property. A computed one is spelled by its last name: `[kState]`."""
        if node.type == "computed_property_name" and node.named_children:
            return self.computed_key(node.named_children[0])
        return self.text(node)[1:-1] if node.type == "string" else self.text(node)

    def computed_key(self, node: Node) -> str:
        """The name of the property that `[node]` selects."""
        if (text := self.string(node)) is not None:
            return text
        spelled = "".join(self.text(node).split())
        return f"[{spelled if spelled.startswith('Symbol.') else spelled.rpartition('.')[2]}]"

    def builtin_value(self, name: str, *arguments: Ref) -> Ref:
        """An object of a class of the prelude."""
        return self.instance(name, *arguments) if arguments else self.add(Literal(name))

    def typed(self, declared: Ref, value: Ref) -> Ref:
        """`value` under a declared type, if there is one. Frameworks still see the value."""
        if not (declared and value):
            return declared or value
        return self.add(Variable("", self.first(declared, value), value))

    def instance_of(self, class_: Ref) -> Ref:
        """An object of a class."""
        return self.add(Instance(class_))

    def shared(self, package: str, name: str) -> Ref:
        """What any file shares under a name."""
        return self.property_of(self.add(Module(package)), name)

    def if_any(self, term: Ref) -> Ref:
        """The term for a site that is not unresolved if `term` names nothing."""
        return self.add(Union((UNKNOWN, term)))

    def may_call(self, function: Ref, at: Node, kind: str = EdgeKind.CALLS) -> None:
        """Note that outside code runs `function` for the current definition, if there is such a function."""
        self.site(kind, self.add(Call(self.add(Possibly(function)), (UNKNOWN,), ("*",))), at, self.key(at))

    def may_call_named(self, node: Node | None) -> None:
        """The same for the function that an identifier declares. A parameter is left to whoever passes it."""
        name = self.text(node) if node and node.type == "identifier" else ""
        if node and (scope := self.scope_of(name)) and scope.bindings[name].named:
            self.may_call(self.name(name), node)

    def iterated(self, source: Ref, at: Node, key: str = "") -> Ref:
        """The items of an iterable, with the calls that taking them makes."""
        self.implicit_call(source, at, "[Symbol.iterator]", then="next")
        return self.project(source, "iterate", key)

    def project(self, base: Ref, operation: str, key: str = "") -> Ref:
        """A part of `base`, if there is a base."""
        return base and self.add(Project(base, operation, key))

    def property_of(self, base: Ref, name: str) -> Ref:
        """A member of `base`, if there is a base."""
        return base and self.add(Member(base, name))


handles, handles_type, handles_condition = Lowering.handles, Lowering.handles_type, Lowering.handles_condition
