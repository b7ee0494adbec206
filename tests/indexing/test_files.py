"""Files as users save them, and files at the limits."""

import pytest

import codegraph
from codegraph.limits import MAX_FILE_BYTES

PROJECT = {
    "pyproject.toml": '[project]\nname = "p"\n[tool.setuptools.package-dir]\n"" = "code"\n',
    "code/pkg/lib.py": 'def café():\n    """Déjà vu."""\n',
    "run/main.py": "from pkg.lib import café\n# a comment\ndef main():\n    café()\n",
    "go.mod": "// a comment\nmodule example.com/m\n",
    "main.go": '// a comment\npackage main\nimport "example.com/m/lib"\nfunc main() { lib.Café() }\n',
    "lib/lib.go": "package lib\n// Café is déjà vu.\nfunc Café() {}\n",
    "tsconfig.json": '{\n// a comment\n"compilerOptions": {"paths": {"@lib": ["./web/lib.js"]}}}\n',
    "package.json": '{\n"name": "p"\n}\n',
    "web/lib.js": "// a comment\nexport function café() {}\n",
    "web/main.ts": 'import { café } from "@lib"\n// a comment\nfunction main() { café() }\n',
    "pom.xml": "<project>\n<artifactId>p</artifactId>\n</project>\n",
    "Main.java": "// a comment\nclass Main {\n  void café() {}\n  void main() { café(); }\n}\n",
}


@pytest.mark.parametrize(
    ("encoding", "mark", "line_end"),
    [
        ("utf-8", "\ufeff", "\n"),
        ("utf-16-le", "\ufeff", "\r\n"),
        ("utf-16-be", "\ufeff", "\n"),
        ("utf-8", "", "\r\n"),
        ("utf-8", "", "\r"),
    ],
)
def test_encodings_and_line_ends_change_nothing(encoding, mark, line_end, contents, calls):
    clean = codegraph.index_sources(PROJECT)
    saved = {path: (mark + text.replace("\n", line_end)).encode(encoding) for path, text in PROJECT.items()}
    graph = codegraph.index_sources(saved)
    assert len(calls(clean)) == 4
    assert contents(graph) == contents(clean)
    assert graph.source("lib/lib.go::Café") == clean.source("lib/lib.go::Café")


def test_latin_1_keeps_the_graph_and_is_named(problems):
    source = "def f(): ...\n# déjà vu\ndef g(): return 'é', f()\n"
    graph = codegraph.index_sources({"a.py": source.encode("latin-1")})
    clean = codegraph.index_sources({"a.py": source})
    assert (graph.symbols(), graph.edges()) == (clean.symbols(), clean.edges())
    assert "not UTF-8, first at line 2" in problems(graph)["a.py"]


def test_odd_paths_and_upper_case_extensions(write, commit, calls):
    sources = {
        "my app/価格.PY": "def f(): ...\ndef g(): f()",
        "my app/A B.GO": "package a\nfunc f() {}\nfunc g() { f() }",
        "my app/é.TSX": "function f() {}\nfunction g() { return <a>{f()}</a> }",
        "my app/é.JS": "function f() {}\nfunction g() { f() }",
    }
    graph = codegraph.index(commit(write({**sources, "A.JAVA": "class A { void f() {} void g() { f(); } }"})))
    expected = {(f"{path}::g", f"{path}::f") for path in sources}
    assert calls(graph) == expected | {("A.JAVA::A.g", "A.JAVA::A.f")}
    assert not graph.diagnostics


@pytest.mark.parametrize(
    ("path", "source"),
    [
        ("a.py", "def before(): ...\nx = = 1\ndef after(): ...\n"),
        ("a.go", "package a\nfunc before() {}\nfunc bad() { x := := }\nfunc after() {}\n"),
        ("a.ts", "function before() {}\nlet x = = 1;\nfunction after() {}\n"),
        ("A.java", "class A { void before() {}\nint x = = 1;\nvoid after() {} }\n"),
    ],
)
def test_a_syntax_error_keeps_the_other_symbols(path, source, problems):
    graph = codegraph.index_sources({path: source})
    assert {"before", "after"} <= {symbol.name for symbol in graph.symbols()}
    assert "syntax error" in problems(graph)[path]


@pytest.mark.parametrize("broken", ["{[ <", "[" * 100_000])
def test_a_broken_manifest_is_named(broken, problems, files):
    manifests = ["pyproject.toml", "go.mod", "package.json", "tsconfig.json", "pom.xml"]
    sources = PROJECT | dict.fromkeys(manifests, broken)
    graph = codegraph.index_sources(sources)
    assert problems(graph).keys() == set(manifests)
    assert files(graph) == sorted(PROJECT.keys() - manifests)
    sources.update(PROJECT)
    graph.refresh()
    assert not graph.diagnostics


@pytest.mark.parametrize(
    ("path", "template"),
    [
        ("a.py", "class B:\n def add(self) -> 'B': ...\ndef one(): ...\ndef f(b: B):\n {terms}\n b{chain}"),
        (
            "a.go",
            "package a\ntype B struct{{}}\nfunc (b B) add() B {{ return b }}\nfunc one() int {{ return 1 }}\n"
            "func f(b B) {{ _ = {terms}; b{chain} }}",
        ),
        (
            "a.ts",
            "class B {{ add() {{ return this }} }}\nfunction one() {{}}\n"
            "function f(b: B) {{ {terms}; b{chain} }}",
        ),
        ("B.java", "class B {{ B add() {{}} int one() {{}} void f(B b) {{ int x = {terms}; b{chain}; }} }}"),
    ],
)
def test_long_real_chains_are_indexed(path, template):
    source = template.format(terms=" + ".join(["one()"] * 2000), chain=".add()" * 500)
    graph = codegraph.index_sources({path: source})
    assert not graph.diagnostics
    assert len(graph.edges(kind="calls")) == 2500


def test_files_past_a_limit_are_skipped_with_the_reason(write, files, problems):
    sources = {
        "good.py": "",
        "large.py": "#" * (MAX_FILE_BYTES + 1),
        "deep.js": "x = " + "[" * 40_000 + "]" * 40_000,
        "video.ts": bytes(range(256)) * 10,
        "lib.min.js": "function a(){};" * 100,
    }
    graph = codegraph.index(write(sources))
    assert files(graph) == ["good.py"]
    reasons = {"large.py": "4 MiB", "deep.js": "nested", "video.ts": "binary", "lib.min.js": "minified"}
    assert all(reason in problems(graph)[path] for path, reason in reasons.items()), problems(graph)


def test_a_bundle_is_skipped_but_a_long_line_of_data_is_not():
    files = {
        "bundle.js": "function a(b){return c(b)};" * 5000,
        "data.js": f"export const x = '{'ab' * 10**5}'",
    }
    graph = codegraph.index_sources(files)
    assert [(each.file, each.message) for each in graph.diagnostics] == [
        ("bundle.js", "skipped: minified code")
    ]
    assert graph.symbol("x").file == "data.js"
