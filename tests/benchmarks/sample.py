#!/usr/bin/env python3
"""Print a seeded sample of a corpus's exact call edges, to be checked against the source.

    sample.py CORPUS [SIZE]

Instantiations are left out, being easy. An edge is marked
`ran` if the recorded run called its target, or an override of it, from the same caller.
"""

import gzip
import json
import random
import sys

import corpus
from runtime import TRUTH, Places

import codegraph


def main(name: str, size: str = "100") -> None:
    root = corpus.folder(name)
    graph = codegraph.index(root, cache=False)
    places, truth = Places(graph), json.loads(gzip.decompress((TRUTH / f"{name}.json.gz").read_bytes()))
    functions = [places.function(*row) for row in truth["functions"]]
    ran = {(places.caller(file, line), functions[n].id) for file, line, n in truth["calls"] if functions[n]}
    edges = list(graph.edges())
    for edge in edges:
        if edge.kind == "overrides":
            ran |= {(caller, edge.target) for caller, target in ran if target == edge.source}
    calls = [e for e in edges if e.kind == "calls" and e.confidence == "exact" and not e.external]
    for edge in sorted(random.Random(0).sample(calls, int(size)), key=lambda edge: (edge.file, edge.line)):
        line = (root / edge.file).read_text().split("\n")[edge.line - 1]
        mark = "ran" if (places.caller(edge.file, edge.line), edge.target) in ran else "   "
        print(
            mark, f"{edge.file}:{edge.line}", line[max(0, edge.column - 50) :][:90].strip(), "->", edge.target
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
