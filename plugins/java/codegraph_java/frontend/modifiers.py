"""What comes before a declaration: its Javadoc, annotations and keywords."""

from tree_sitter import Node

from codegraph.plugin import NOTED, UNKNOWN, EdgeKind, Ref, doc_text, parts
from codegraph.plugin.terms import Call, Member
from codegraph_java.frontend.lowering import Lowering, handles
from codegraph_java.frontend.types import named_class
from codegraph_java.names import method_name


class Modifiers:
    """A declaration's `keywords`, its `annotations` by simple name, and their text as `decorators`."""

    __slots__ = ("_nodes", "annotations", "decorators", "keywords")

    def __init__(self, b: Lowering, declaration: Node) -> None:
        self.keywords: set[str] = set()
        self.annotations: dict[str, str] = {}
        self.decorators: list[str] = []
        self._nodes: list[Node] = []
        modifiers = declaration.child(0) if declaration.child_count else None
        for child in modifiers.children if modifiers and modifiers.type == "modifiers" else ():
            if name := child.child_by_field_name("name"):
                self._nodes.append(child)
                self.decorators.append(text := b.header(child).removeprefix("@"))
                self.annotations[b.text(name).rpartition(".")[2]] = text
            else:
                self.keywords.add(child.type)

    def lower(self, b: Lowering) -> tuple[Ref, ...]:
        """Record what the annotations use, on behalf of the current definition, and give them as calls."""
        return tuple([b.lower(node) for node in self._nodes])

    def exported(self, b: Lowering) -> bool:
        """Whether code outside the package can name the declaration."""
        owner = b.owners[-1]
        if not owner.ref:
            return "public" in self.keywords
        if owner.is_interface:
            return owner.exported and "private" not in self.keywords
        return owner.exported and not self.keywords.isdisjoint(("public", "protected"))


def signature(b: Lowering, declaration: Node, end: Node | None) -> str:
    """A declaration up to `end`, on one line and without its annotations."""
    first, *rest = declaration.children
    if first.type != "modifiers" or not rest:
        return b.header(declaration, end).rstrip("; ")
    keywords = [keyword.type for keyword in first.children if not keyword.is_named]
    text = b.source[rest[0].start_byte : end.start_byte if end else declaration.end_byte]
    return " ".join([*keywords, *text.decode(errors="replace").split()]).rstrip("; ")


def javadoc(b: Lowering, declaration: Node) -> str:
    """The `/** */` or `///` comment before a declaration, without its markers."""
    lines: list[str] = []
    comment = declaration.prev_sibling
    while comment and comment.type in ("block_comment", "line_comment"):
        text = b.text(comment)
        if text.startswith("///") and not text.startswith("////"):
            lines.append(text)
        elif lines:
            break
        elif text.startswith("/**"):
            return doc_text([text])
        comment = comment.prev_sibling
    return doc_text(reversed(lines))


@handles("annotation", "marker_annotation")
def _annotation(b: Lowering, node: Node) -> Ref:
    """Frameworks see it as a call with keywords. It runs nothing, so it gives no `calls` edge."""
    name = node.child_by_field_name("name")
    if name is None:
        return UNKNOWN
    annotation, at = named_class(b, name)
    b.site(EdgeKind.REFERENCES, annotation, at)
    given: dict[str, Ref] = {}
    for argument in parts(node.child_by_field_name("arguments")):
        if key := argument.child_by_field_name("key"):
            b.site(EdgeKind.REFERENCES, b.add(Member(annotation, method_name(b.text(key)))), key)
        given[b.text(key) if key else "value"] = b.lower(
            argument.child_by_field_name("value") if key else argument
        )
    return b.site(NOTED, b.add(Call(annotation, tuple(given.values()), tuple(given))), at)
