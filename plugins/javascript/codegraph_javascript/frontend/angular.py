"""Angular's decorators, which offer a class to templates: by its selector, its pipe's name or its file."""

import posixpath
import re

from tree_sitter import Node

from codegraph.plugin import UNKNOWN, EdgeKind, Ref, Trait, join_path, parts
from codegraph.plugin.terms import Call, Module
from codegraph_javascript import names
from codegraph_javascript.frontend.calls import handles_call
from codegraph_javascript.frontend.libraries import called_name
from codegraph_javascript.frontend.lowering import Lowering
from codegraph_javascript.frontend.nodes import field, first_part

_SELECTED = re.compile(r"(\[[\w-]+)[^\]]*\]|(?:^|,)\s*([\w-]+)\s*(?=,|$)")
_HOST_NAME = re.compile(r"(?<![\w$.'\"])([A-Za-z_][\w$]*)(\()?")


@handles_call("Component", "Directive", "Pipe")
def _decorator(b: Lowering, node: Node, expected: Ref) -> None:
    shape = next((each for each in reversed(b.open_shapes) if each.parent is b.current and each.symbol), None)
    if shape is None or not (decorator := called_name(b, node)).startswith("@angular/core."):
        return
    b.current.traits += (Trait.COMPONENT,) * decorator.endswith("Component")
    for name, value in _pairs(b, first_part(field(node, "arguments"))):
        text = b.string(value) or ""
        if name == "selector":
            for attribute, tag in _SELECTED.findall(text):
                b.share(names.COMPONENTS, tag or f"{attribute}]", shape.type)
        elif name == "name" and decorator.endswith("Pipe"):
            b.share(names.COMPONENTS, f"|{text}", shape.type)
        elif name == "templateUrl" and text:
            path = join_path(posixpath.dirname(b.path), text)
            b.share(names.TEMPLATES, path, shape.type)
            b.site(EdgeKind.IMPORTS, b.add(Module(names.FILE + path)), value, text)
        for _, binding in _pairs(b, value) if name == "host" else ():
            for member, bracket in _HOST_NAME.findall(b.string(binding) or ""):
                used = b.property_of(b.object_of(shape), member)
                if bracket:
                    b.site(EdgeKind.CALLS, b.add(Call(used, (UNKNOWN,), ("*",))), binding, member)
                else:
                    b.site(EdgeKind.REFERENCES, b.if_any(used), binding, member)


def _pairs(b: Lowering, literal: Node | None) -> list[tuple[str, Node]]:
    return [
        (b.key(field(each, "key")), field(each, "value")) for each in parts(literal) if each.type == "pair"
    ]


@handles_call("$$pipe")
def _pipe(b: Lowering, node: Node, expected: Ref) -> Ref:
    at, *arguments = parts(field(node, "arguments"))
    name = b.key(at)[1:]
    transform = b.property_of(b.instance_of(b.shared(names.COMPONENTS, f"|{name}")), "transform")
    pipe = b.first(transform, b.add(Module(names.GLOBAL + name)))
    return b.site(EdgeKind.CALLS, b.add(Call(pipe, tuple(map(b.lower, arguments)))), at, name)
