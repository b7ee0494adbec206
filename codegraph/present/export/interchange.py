"""networkx and GraphML: every node and every arrow, with the same attributes in both."""

from collections.abc import Iterator, Mapping
from typing import Any
from xml.sax.saxutils import escape, quoteattr

import attrs

from codegraph.present.extras import optional
from codegraph.present.network import Arrow, label, network_of
from codegraph.present.words import visible

_TYPES = {bool: "boolean", int: "int"}
_ARROW_FIELDS = [name for name in attrs.fields_dict(Arrow) if name not in ("source", "target")]


def multigraph(answer: object) -> Any:
    """A `networkx.MultiDiGraph`. Its attributes are scalars, so networkx's own writers accept it."""
    graph, network = optional("networkx", "to_networkx()").MultiDiGraph(), network_of(answer)
    graph.add_nodes_from(network.nodes.items())
    graph.add_edges_from((arrow.source, arrow.target, _data(arrow)) for arrow in network.arrows)
    return graph


def graphml(answer: object) -> str:
    """The text of a GraphML document. Nodes also get the `label` that Gephi and Cytoscape show."""
    network = network_of(answer)
    nodes = {id: {"label": label(id, data), **data} for id, data in network.nodes.items()}
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">',
        *_keys("node", {name: value for data in nodes.values() for name, value in data.items()}),
        *_keys("edge", _data(network.arrows[0]) if network.arrows else {}),
        '<graph edgedefault="directed">',
        *(_element("node", {"id": id}, data) for id, data in nodes.items()),
        *(_element("edge", {"source": a.source, "target": a.target}, _data(a)) for a in network.arrows),
        "</graph>",
        "</graphml>\n",
    ]
    return "\n".join(lines)


def _data(arrow: Arrow) -> dict[str, Any]:
    return {name: getattr(arrow, name) for name in _ARROW_FIELDS}


def _keys(tag: str, samples: Mapping[str, Any]) -> Iterator[str]:
    for name, value in samples.items():
        kind = _TYPES.get(type(value), "string")
        yield f'<key id="{tag}.{name}" for="{tag}" attr.name="{name}" attr.type="{kind}"/>'


def _element(tag: str, ids: Mapping[str, str], data: Mapping[str, Any]) -> str:
    attributes = " ".join(f"{name}={quoteattr(visible(id))}" for name, id in ids.items())
    texts = {n: escape(visible(v)) if isinstance(v, str) else str(v).lower() for n, v in data.items()}
    children = "".join(f'<data key="{tag}.{name}">{text}</data>' for name, text in texts.items() if text)
    return f"<{tag} {attributes}>{children}</{tag}>"
