"""The `match` statement: a class pattern narrows the subject, and captures take its parts."""

from tree_sitter import Node

from codegraph.plugin import NOTHING, UNKNOWN, EdgeKind, Ref, parts
from codegraph.plugin.terms import Collection, Instance, Member, Narrow, Operation, Tuple
from codegraph_python.frontend.lowering import Lowering, field, handles
from codegraph_python.frontend.targets import assign_name


@handles("match_statement")
def _match(b: Lowering, node: Node) -> None:
    subjects = node.children_by_field_name("subject")
    values = tuple([b.lower(subject) for subject in subjects])
    value = values[0] if len(values) == 1 else b.add(Tuple(values))
    for case in b.alternatives(field(node, "body").named_children):
        if case.type != "case_clause":
            b.lower(case)
            continue
        b.decision()
        patterns = [child for child in case.named_children if child.type == "case_pattern"]
        if len(patterns) > 1:
            _sequence(b, patterns, value)
        elif (type := _pattern(b, patterns[0], value)) and len(subjects) == 1:
            b.narrow_subject(subjects[0], type)
        if guard := case.child_by_field_name("guard"):
            b.condition(parts(guard)[0])
        b.lower_children(field(case, "consequence"))


def _pattern(b: Lowering, node: Node, value: Ref) -> Ref:
    """Bind a pattern's captures to the parts of `value`, and return the type that it tests for."""
    form, children = node.type, parts(node)
    if form in ("case_pattern", "union_pattern"):
        return b.union(*[_pattern(b, child, value) for child in children])
    if form == "class_pattern":
        type = b.add(Instance(_dotted(b, children[0])))
        for argument in children[1:]:
            _class_argument(b, argument, type)
        return type
    if form == "as_pattern":
        type = _pattern(b, children[0], value)
        _capture(b, children[-1], b.add(Narrow(value, type)) if type else value)
        return type
    if form in ("list_pattern", "tuple_pattern"):
        _sequence(b, children, value)
    elif form == "dict_pattern":
        for child in children:
            _pattern(b, child, value if child.type == "splat_pattern" else b.part(value, Operation.INDEX))
    elif form == "dotted_name" and len(children) > 1:
        _dotted(b, node)
    elif form in ("dotted_name", "splat_pattern") and children:
        _capture(b, children[0], value)
    return NOTHING


def _class_argument(b: Lowering, argument: Node, instance: Ref) -> None:
    inner = parts(argument)
    if not inner or inner[0].type != "keyword_pattern":
        _pattern(b, argument, UNKNOWN)
        return
    keyword, *patterns = parts(inner[0])
    member = b.site(EdgeKind.REFERENCES.value, b.add(Member(instance, b.text(keyword))), keyword)
    for pattern in patterns:
        _pattern(b, pattern, member)


def _sequence(b: Lowering, patterns: list[Node], value: Ref) -> None:
    for position, pattern in enumerate(patterns):
        if b.text(pattern).startswith("*"):
            _pattern(b, pattern, b.add(Collection("list", (b.part(value, "iterate"),))))
        else:
            _pattern(b, pattern, b.part(value, Operation.ITEM, str(position)))


def _dotted(b: Lowering, node: Node) -> Ref:
    first, *rest = parts(node)
    value = b.lower(first)
    for at in rest:
        value = b.site(EdgeKind.REFERENCES.value, b.add(Member(value, b.text(at))), at)
    return value


def _capture(b: Lowering, at: Node, value: Ref) -> None:
    assign_name(b, at, value, at)
