"""Print ten exact edges of each crate, drawn with a fixed seed, beside the source at both ends."""

import random
import sys
from pathlib import Path

import codegraph

for root in map(Path, sys.argv[1:]):
    graph = codegraph.index(root, cache=False)
    edges = sorted(
        graph.edges(), key=lambda edge: (edge.file, edge.line, edge.column, edge.kind, edge.target)
    )
    calls = [edge for edge in edges if edge.kind == "calls"]
    others = [edge for edge in edges if edge.kind != "calls"]
    draw = random.Random(0)
    print(f"# {root.name}: {len(calls)} calls, {len(others)} other edges")
    for edge in draw.sample(calls, 6) + draw.sample(others, 4):
        target = graph.symbol(edge.target)
        print(f"{edge.file}:{edge.line}:{edge.column} {edge.source} {edge.kind} {target.id}")
        print("   ", (root / edge.file).read_text(encoding="utf-8").split("\n")[edge.line - 1].strip())
        print(f"    {target.file}:{target.line} {target.signature}")
