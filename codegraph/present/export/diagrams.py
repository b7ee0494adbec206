"""Mermaid and DOT. Both are whole, with one arrow for each pair of nodes, dashed if it is only possible."""

import re

from codegraph.model import Confidence, EdgeKind
from codegraph.present.network import USES, Arrow, label, network_of
from codegraph.present.words import one_line

# Mermaid reads labels as Markdown and HTML, with icons, maths and links. A dot or an underscore is inert
# only within a word, and `www.` starts a link.
_MERMAID_SYNTAX = re.compile(r"[^\w /,.\-]|(?<![^\W_])[_\-]|[_.](?![^\W_])|(?<=www)\.|^ | $")


def mermaid(answer: object) -> str:
    """The text of a Mermaid flowchart, with no code fence."""
    network = network_of(answer)
    names = {id: f"n{number}" for number, id in enumerate(network.nodes)}
    lines = [f"flowchart {'BT' if network.is_hierarchy else 'LR'}"]
    lines += (f"  {names[id]}[{_for_mermaid(text)}]" for id, text in _labels(network.nodes).items())
    for arrow in network.joined:
        shaft = "-.->" if arrow.confidence == Confidence.POSSIBLE else "-->"
        text = _caption(arrow) and f"|{_for_mermaid(_caption(arrow))}|"
        lines.append(f"  {names[arrow.source]} {shaft}{text} {names[arrow.target]}")
    lines += (f"  style {name} stroke-width:3px" for id, name in names.items() if id in network.focus)
    return "\n".join([*lines, ""])


def dot(answer: object) -> str:
    """The text of a Graphviz digraph. Its nodes are named by id, and an arrow's tooltip cites a site."""
    network = network_of(answer)
    lines = [
        f"rankdir={'BT' if network.is_hierarchy else 'LR'}",
        'node [shape=box, style=rounded, fontname="Helvetica"]',
        'edge [fontname="Helvetica", fontsize=10]',
    ]
    for id, text in _labels(network.nodes).items():
        lines.append(f"{_dot_name(id)} [label={_for_dot(text)}{', penwidth=3' * (id in network.focus)}]")
    for arrow in network.joined:
        style = ", style=dashed" * (arrow.confidence == Confidence.POSSIBLE)
        text, site = _for_dot(_caption(arrow)), _for_dot(f"{arrow.file}:{arrow.line}")
        ends = f"{_dot_name(arrow.source)} -> {_dot_name(arrow.target)}"
        lines.append(f"{ends} [label={text}, tooltip={site}{style}]")
    return "".join(["digraph {\n", *(f"  {line};\n" for line in lines), "}\n"])


def _labels(nodes: dict[str, dict[str, object]]) -> dict[str, str]:
    """Nodes that would share a label also name their file."""
    first: dict[str, str] = {}
    labels = {id: label(id, attributes) for id, attributes in nodes.items()}
    shared = {text for id, text in labels.items() if first.setdefault(text, id) != id}
    return {id: _qualified(id, text) if text in shared else text for id, text in labels.items()}


def _qualified(id: str, text: str) -> str:
    return id if text == id else f"{text} in {id.partition('::')[0]}"


def _caption(arrow: Arrow) -> str:
    """A call is the usual arrow, and needs no word."""
    return str(arrow.weight) if arrow.kind == USES else "" if arrow.kind == EdgeKind.CALLS else arrow.kind


def _for_mermaid(text: str) -> str:
    escaped = _MERMAID_SYNTAX.sub(lambda match: f"#{ord(match[0])};", one_line(text))
    return f'"{escaped}"'


def _dot_name(id: str) -> str:
    """Names are never drawn, so they need only stay distinct."""
    escaped = "".join(c if c.isprintable() and c not in "\\" else ascii(c)[1:-1] for c in id)
    return '"' + escaped.replace('"', '\\"') + '"'


def _for_dot(text: str) -> str:
    """Graphviz expands entities and backslash sequences in a label."""
    return '"' + one_line(text).replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;") + '"'
