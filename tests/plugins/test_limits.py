"""Wide unions, wide slots and deep hierarchies keep their targets, or say that they do not."""

import pytest

import codegraph
from codegraph.limits import MAX_VALUES, NEAR_ANCESTORS

WIDE, DEEP = 70, 3 * NEAR_ANCESTORS


def each(template, count=WIDE, joiner="\n"):
    return joiner.join(template.format(n=n, next=n + 1) for n in range(count))


@pytest.fixture(scope="module")
def graph():
    sources = {
        "union.py": [
            each("class K{n}:\n def go(self): ...\n def flow(self): ..."),
            f"def union(x: {each('K{n}', joiner=' | ')}): x.go()",
            "def slot(x): x.flow()",
            each("slot(K{n}())"),
        ],
        "pairs.py": [
            each("def p{n}(): ..."),
            f"PAIRS = [{each('({n}, p{n})', joiner=', ')}]",
            "def pairs():\n for _, f in PAIRS: f()",
        ],
        "queue.py": [
            each("def q{n}(): ...\nadd(q{n})"),
            "Q = []",
            "def add(f): Q.append(f)",
            "def drain(): Q[0]()",
        ],
        "relay.py": ["def end(): ...", "def r0(f): f()", each("def r{next}(f): r{n}(f)"), f"r{WIDE}(end)"],
        "chain.py": [
            "class C0:\n def run(self): ...\n def first(self): self.last()",
            each("class C{next}(C{n}):\n def run(self): ...", DEEP),
            " def last(self): ...",
            f"def base(c: C0): c.run()\ndef leaf(c: C{DEEP}): c.first()",
        ],
    }
    return codegraph.index_sources({path: "\n".join(lines) for path, lines in sources.items()})


def callers(graph, name):
    return [hit.symbol.name for hit in graph.callers(name, confidence="possible")]


@pytest.mark.parametrize(
    ("target", "caller"),
    [
        (f"K{WIDE - 1}.go", "union"),
        (f"q{WIDE - 1}", "drain"),
        (f"p{WIDE - 1}", "pairs"),
        ("end", "r0"),
        ("C0.first", "leaf"),
        (f"C{DEEP}.last", "first"),
    ],
)
def test_the_last_target_keeps_its_caller(graph, target, caller):
    assert callers(graph, target) == [caller] and not graph.diagnostics


def test_a_parameter_with_many_types_leaves_its_site_listed_under_the_member(graph):
    assert [site.line for site in graph.unresolved() if site.name == "flow"] == [3 * WIDE + 2]
    assert callers(graph, "K0.flow") == callers(graph, f"K{WIDE - 1}.flow") == []


def test_a_long_line_of_overrides_is_stored_in_part_and_dispatches_whole(graph):
    assert len(graph.edges(kind="overrides")) < DEEP * NEAR_ANCESTORS
    assert callers(graph, f"C{DEEP}.run") == ["base"]


def test_a_site_past_the_limit_says_so():
    count = MAX_VALUES + 1
    source = f"def run(key): TABLE[key]()\ndef apply(f): f()\nTABLE = [{each('h{n}', count, ', ')}]\n"
    graph = codegraph.index_sources({"a.py": source + each("def h{n}(): ...\napply(h{n})", count)})
    assert (1, "limit") in [(site.line, site.reason) for site in graph.unresolved()]
    assert [each.message.split("line ")[1][0] for each in sorted(graph.diagnostics, key=str)] == ["1", "2"]
    assert set(callers(graph, "h100")) == {"run", "apply"}
