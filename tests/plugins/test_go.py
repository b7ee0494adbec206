"""Go's symbols, manifests, settings and unusual input. Resolution is specified in tests/cases/go-*."""

import pytest

import codegraph

GO_MOD = "module example.test/app\n"

SERVER = """\
// Copyright.

// Package web serves.
package web

// Limits of a server.
const (
	MaxBody = 1 << 20 // In bytes.
	minBody
)

// Server answers requests.
//
//go:generate stringer
type Server[T any] struct {
	Handler
	// Addr is where it listens.
	Addr, name string
	tls struct{ Key string }
}

/*
Handler handles.
*/
type Handler interface {
	Handle(path string) error
}

type ID = string

var Now = func() int { return 0 }

var _, started = Now(), false

func init() {}
func init() {}

// Start listens.
func (s *Server[T]) Start(
	retries int,
) error {
	attempt := func() bool { return true }
	rows := []struct{ want int }{}
	for range rows {
		if attempt() && retries > 0 {
			switch retries {
			case 1, 2:
			default:
			}
		}
	}
	return nil
}
"""


def index(**sources):
    return codegraph.index_sources(
        {"go.mod": GO_MOD} | {f"{name}.go": text for name, text in sources.items()}
    )


def calls(graph):
    return {(edge.source, edge.target) for edge in graph.edges(kind="calls")}


@pytest.fixture(scope="module")
def server():
    return {symbol.id.partition("::")[2]: symbol for symbol in index(server=SERVER).symbols()}


def test_declarations_become_symbols(server):
    assert {id: symbol.kind for id, symbol in server.items()} == {
        "": "module",
        "MaxBody": "constant",
        "minBody": "constant",
        "Server": "struct",
        "Server.Addr": "field",
        "Server.name": "field",
        "Server.tls": "field",
        "Server.tls.Key": "field",
        "Handler": "interface",
        "Handler.Handle": "method",
        "ID": "type",
        "Now": "function",
        "started": "variable",
        "init": "function",
        "init#2": "function",
        "Server.Start": "method",
        "Server.Start.attempt": "function",
    }


def test_docs_are_the_adjacent_comments_without_directives(server):
    assert {id: symbol.doc for id, symbol in server.items() if symbol.doc} == {
        "": "Package web serves.",
        "MaxBody": "In bytes.",
        "minBody": "Limits of a server.",
        "Server": "Server answers requests.",
        "Server.Addr": "Addr is where it listens.",
        "Server.name": "Addr is where it listens.",
        "Handler": "Handler handles.",
        "Server.Start": "Start listens.",
    }


def test_signatures_spans_and_complexity(server):
    start = server["Server.Start"]
    assert start.signature == "func (s *Server[T]) Start(retries int) error"
    assert (start.line, start.end_line, start.complexity) == (39, 53, 5)
    assert server["Server"].signature == "type Server[T any] struct"
    assert server["MaxBody"].signature == "const MaxBody = 1 << 20"


def test_exported_symbols(server):
    exported = {id for id, symbol in server.items() if id and symbol.exported}
    assert exported == {
        "MaxBody",
        "Server",
        "Server.Addr",
        "Server.tls.Key",
        "Handler",
        "Handler.Handle",
        "ID",
        "Now",
        "Server.Start",
    }


def test_a_method_belongs_to_its_type_in_another_file():
    graph = index(a="package p\ntype T struct{}\n", b="package p\nfunc (T) Run() {}\n")
    assert graph.symbol("b.go::T.Run").parent == "a.go::T"


def test_traits_of_entry_points_and_tests():
    graph = index(
        main="package main\nfunc main() {}\n//export Hook\nfunc Hook() {}\nfunc TestLike() {}\n",
        main_test="package main\nfunc TestMain() {}\nfunc TestRun() {}\nfunc Testify() {}\n"
        "func Example() {}\ntype S struct{}\nfunc (S) SetupTest() {}\nfunc (S) TestStep() {}\n",
    )
    assert {symbol.name: symbol.traits for symbol in graph.symbols() if symbol.traits} == {
        "main": ("entry",),
        "Hook": ("entry",),
        "TestMain": ("fixture",),
        "TestRun": ("test",),
        "Example": ("test",),
        "SetupTest": ("fixture",),
        "TestStep": ("test",),
    }
    assert graph.symbol("Testify").is_test
    assert not graph.symbol("TestLike").is_test


def test_commands_run_each_package_in_its_module():
    graph = codegraph.index_sources(
        {
            "a_test.go": "package a\nfunc TestB() {}\nfunc TestA() {}\nfunc BenchmarkA() {}\n",
            "suite/s_test.go": "package s\ntype S int\nfunc (S) TestStep() {}\n",
            "tools/lint/l_test.go": "package lint\nfunc TestL() {}\n",
            "go.mod": GO_MOD,
            "tools/go.mod": GO_MOD,
        }
    )
    assert graph.tests(".").commands == [
        ["go", "test", ".", "-run", "^(TestA|TestB)$", "-bench", "^(BenchmarkA)$"],
        ["go", "test", "./suite"],
        ["go", "-C", "./tools", "test", "./lint", "-run", "^(TestL)$"],
    ]


@pytest.mark.parametrize(
    ("tags", "expected"),
    [
        ("[]", "unix.go"),
        ('["windows"]', "open_windows.go"),
        ('["darwin", "cgo"]', "native.go"),
        ('["plan9", "arm"]', "open_plan9_arm.go"),
    ],
)
def test_build_tags_pick_the_exact_variant(tmp_path, tags, expected):
    variant = "package p\nfunc open() {}\n"
    files = {
        "codegraph.toml": f"build_tags = {tags}\n",
        "run.go": "package p\nfunc run() { open() }\n",
        "unix.go": f"//go:build unix && !(darwin && cgo)\n\n{variant}",
        "native.go": f"// +build darwin,cgo\n\n{variant}",
        "open_windows.go": variant,
        "open_plan9_arm.go": variant,
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    assert calls(codegraph.index(tmp_path, cache=False)) == {("run.go::run", f"{expected}::open")}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("go 1.21\n", "no module directive"),
        ("module a\nreplace b ../b\n", "line 2"),
        ("module a\nrequire (\n b v1.0.0\n", "not closed"),
    ],
)
def test_a_broken_manifest_is_named(text, cause):
    (diagnostic,) = codegraph.index_sources({"go.mod": text, "a.go": "package a\n"}).diagnostics
    assert diagnostic.file == "go.mod"
    assert cause in diagnostic.message


def test_a_missing_package_of_our_module_is_not_external():
    graph = index(a='package a\nimport "example.test/app/gone"\n')
    assert [(site.name, site.reason) for site in graph.unresolved()] == [
        ("example.test/app/gone", "missing_module")
    ]


def test_valid_code_that_the_grammar_rejects():
    graph = index(
        a="""package a
const ( one = 1; two = 2 )
type T struct{}
func build() T { return T{} }
func (T) Run() {}
func (T) Keep[V any](value V) V { return value }
func fresh() { new(build()).Run(); _ = new([]T) }
func kept(t T) { t.Keep(t).Run() }
func shadowed(make func(int) int) { make(one - 1) }
type Last int"""
    )
    assert not graph.diagnostics
    assert [site.name for site in graph.unresolved()] == ["make"]
    assert calls(graph) == {
        ("a.go::fresh", "a.go::build"),
        ("a.go::fresh", "a.go::T.Run"),
        ("a.go::kept", "a.go::T.Keep"),
        ("a.go::kept", "a.go::T.Run"),
    }


def test_a_syntax_error_keeps_the_other_symbols():
    graph = index(a="package a\nfunc first() {}\nfunc broken() { x := := ) }\nfunc last() { first() }\n")
    assert ("a.go::last", "a.go::first") in calls(graph)
    assert "line 3" in graph.diagnostics[0].message


def test_long_expressions_and_chains():
    total, chain = " + ".join(["n()"] * 2000), ".Next()" * 500
    graph = index(
        a=f"package a\ntype B int\nfunc n() B\nfunc (B) Next() B\nfunc (B) End()\n"
        f"func sum() {{ ({total}).End() }}\nfunc chain(b B) {{ b{chain}.End() }}\n"
    )
    assert {hit.symbol.name for hit in graph.callers("B.End")} == {"sum", "chain"}


def test_literals_and_conversions_leave_nothing_unresolved():
    graph = index(
        a="""package a
type Rows []struct{ n int }
type Grid [][]int
type Set map[string]bool
func pair() (int, int)
func add(a, b int) int
func Cast[T ~int](name string) T {
    _, _, _ = Rows{{1}}, Grid{{1}}, Set{name: true}
    return T(add(pair()))
}
"""
    )
    assert not graph.unresolved()
    assert not [edge for edge in graph.edges(external=True) if edge.external or edge.reason]


def test_only_dead_code_is_unused():
    graph = index(
        any="package main\ntype any = interface{}\n",
        main="""package main
type shape interface{ isShape() }
type circle struct{}
func (circle) isShape() {}
func (circle) String() string { return "" }
func (circle) dead() {}
func _() {}
func keep(values ...any) {}
func main() {
    var later func()
    later = func() {}
    now := func() {}
    keep(shape(circle{}), later, now)
}
""",
    )
    assert [hit.symbol.id for hit in graph.unused()] == ["main.go::circle.dead"]
