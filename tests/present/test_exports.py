"""pandas, networkx, and the formats for other programs."""

import csv
from collections import defaultdict
from itertools import islice
from xml.etree import ElementTree

import networkx as nx
import pytest

import codegraph


def test_a_hit_s_row_has_its_site_and_its_symbol(shop):
    (row,) = shop.callees("main").to_pandas().query("name == 'checkout'").itertuples()
    assert (row.id, row.file, row.line, row.kind) == ("shop/orders.py::checkout", "shop/cli.py", 6, "calls")
    assert (row.symbol_file, row.symbol_line, row.symbol_kind) == ("shop/orders.py", 7, "function")
    assert row.chain == ("shop/cli.py::main calls shop/orders.py::checkout at shop/cli.py:6",)
    assert type(row.confidence) is str


def test_an_empty_list_keeps_its_columns(shop):
    pairs = [
        (shop.callers("_dead"), shop.callers("checkout")),
        (shop.search("nothing"), shop.symbols()),
        (shop.edges("renders"), shop.edges()),
        (shop.explain("main").unresolved, shop.unresolved()),
        (shop.subgraph("_dead").edges, shop.edges()),
        (shop.hotspots()[:0], shop.hotspots()),
    ]
    for empty, full in pairs:
        assert full and not empty
        assert list(empty.to_pandas()) == list(full.to_pandas())


def test_networkx_has_every_symbol_and_an_edge_for_each_site(shop):
    graph = shop.to_networkx()
    assert type(graph) is nx.MultiDiGraph
    assert list(graph) == [symbol.id for symbol in shop.symbols()]
    assert graph.number_of_edges() == len(shop.edges())
    calls = graph["shop/orders.py::checkout"]["shop/pay/methods.py::Method.charge"]
    assert [(call["kind"], call["line"]) for call in calls.values()] == [("calls", 9), ("calls", 10)]
    wider = shop.to_networkx(confidence="possible", external=True)
    assert wider.has_edge("shop/orders.py::checkout", "shop/pay/methods.py::Voucher.charge")
    assert wider.nodes["json.dumps"]["kind"] == "external"


def test_networkx_counts_sites_between_files_and_packages(shop):
    files = shop.to_networkx("file", kind="calls")
    assert [edge["weight"] for edge in files["shop/orders.py"]["shop/pay/methods.py"].values()] == [2]
    packages = shop.to_networkx("package")
    assert set(packages.edges()) == {("shop", "shop/pay"), ("tests", "shop")}
    assert (packages.nodes["shop"]["files"], packages.nodes["tests"]["is_test"]) == (3, True)


@pytest.mark.parametrize("level", ["symbol", "file", "package"])
def test_graphml_reads_back_as_the_networkx_graph(shop, level):
    def filled(data):
        return {name: value for name, value in data.items() if value != "" and name != "label"}

    def contents(graph):
        edges = sorted((a, b, sorted(filled(data).items())) for a, b, data in graph.edges(data=True))
        return {id: filled(data) for id, data in graph.nodes(data=True)}, edges

    assert contents(nx.parse_graphml(shop.to_graphml(level))) == contents(shop.to_networkx(level))
    assert list(nx.generate_graphml(shop.to_networkx(level)))


def test_mermaid(shop):
    assert shop.path("main", "Voucher.charge").to_mermaid().splitlines() == [
        "flowchart LR",
        '  n0["main"]',
        '  n1["checkout"]',
        '  n2["Voucher.charge"]',
        "  n0 --> n1",
        "  n1 -.-> n2",
        "  style n0 stroke-width:3px",
    ]


def test_a_cycle_is_drawn_between_its_files(shop):
    loop = shop.cycles()[0].to_networkx()
    assert set(loop.edges()) == {("shop/cli.py", "shop/orders.py"), ("shop/orders.py", "shop/cli.py")}


def test_dot(shop):
    arrow = '"shop/orders.py::checkout" -> "shop/pay/methods.py::Voucher.charge"'
    expected = f'  {arrow} [label="", tooltip="shop/orders.py:9", style=dashed];'
    assert expected in shop.callers("Voucher.charge").to_dot().splitlines()


def test_the_suffix_chooses_the_format(shop, tmp_path):
    texts = {"a.json": shop.to_json(), "a.mmd": shop.to_mermaid(), "a.DOT": shop.to_dot()}
    for name, text in (texts | {"a.graphml": shop.to_graphml()}).items():
        shop.export(tmp_path / name)
        assert (tmp_path / name).read_text(encoding="utf-8") == text
    shop.export(tmp_path / "edges.csv")
    with (tmp_path / "edges.csv").open(encoding="utf-8", newline="") as file:
        assert [row["target"] for row in csv.DictReader(file)] == [edge.target for edge in shop.edges()]
    shop.subgraph("main").export(tmp_path / "a.svg")
    assert "checkout" in ElementTree.parse(tmp_path / "a.svg").getroot().itertext()


@pytest.mark.parametrize("suffix", ["json", "mmd", "dot", "graphml", "csv", "svg"])
def test_only_an_earlier_export_is_replaced_unless_forced(shop, tmp_path, suffix):
    file = tmp_path / f"a.{suffix}"
    file.write_text(theirs := '"id","name"\n{"name": "shop"}\n')
    for export in (shop.export, *[shop.callers("checkout").export] * (suffix != "json")):
        with pytest.raises(codegraph.ExportError, match="not a codegraph export"):
            export(file)
        assert file.read_text() == theirs
        export(file, force=True)
        file.write_bytes((ours := file.read_bytes()).replace(b"\n", b"\r\n"))
        export(file)
        assert file.read_bytes() == ours
        file.write_text(theirs)


def fields(message):
    """The values of a Protocol Buffers message, by field number. Text, messages and lists stay bytes."""
    data, found = iter(message), defaultdict(list)

    def varint(byte):
        return byte if byte < 0x80 else byte - 0x80 + (varint(next(data)) << 7)

    for tag in data:
        value = varint(next(data))
        found[tag >> 3].append(bytes(islice(data, value)) if tag & 7 else value)
    return found


def test_scip_has_definitions_references_and_implementations(shop, tmp_path):
    for _ in range(2):
        shop.export(tmp_path / "index.scip")
    documents = map(fields, fields((tmp_path / "index.scip").read_bytes())[2])
    documents = {document[1][0].decode(): document for document in documents}
    checkout = b"codegraph . . . `shop/orders.py`/checkout()."
    places = [
        (path, list(each[1][0]), each[3][0])
        for path, document in documents.items()
        for each in map(fields, document[2])
        if each[2] == [checkout] and path.startswith("shop/")
    ]
    assert places == [
        ("shop/cli.py", [0, 24, 32], 2),
        ("shop/cli.py", [5, 4, 12], 0),
        ("shop/orders.py", [6, 4, 12], 1),
    ]
    symbols = map(fields, documents["shop/pay/methods.py"][3])
    bases = [fields(base)[1][0].rpartition(b"/")[2] for symbol in symbols for base in symbol[4]]
    assert bases == [b"Method#", b"Method#charge()."] * 2


def test_a_failed_export_says_why_and_leaves_nothing(shop, tmp_path):
    (tmp_path / "folder.dot").mkdir()
    for name in ("folder.dot", "missing/a.dot"):
        with pytest.raises(codegraph.ExportError, match="Cannot write"):
            shop.export(tmp_path / name)
    with pytest.raises(codegraph.InvalidArgument, match=r"\.graphml"):
        shop.export(tmp_path / "a.png")
    with pytest.raises(codegraph.InvalidArgument, match=r"not '\.json'"):
        shop.symbols().export(tmp_path / "a.json")
    assert [path.name for path in tmp_path.iterdir()] == ["folder.dot"]
