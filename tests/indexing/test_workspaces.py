import pytest

import codegraph
from codegraph.indexing import open_index

LIB = {
    "go.mod": "module example.com/lib",
    "lib.go": "package lib\nfunc Go() {}",
    "pyproject.toml": '[project]\nname = "shared"\n[tool.codegraph]\nexclude = ["/scratch"]',
    "src/shared/__init__.py": "def py(): ...",
    "scratch/x.py": "",
    "package.json": '{"name": "@org/lib", "main": "index.js"}',
    "index.js": "export function js() {}",
    "src/main/java/org/lib/Lib.java": "package org.lib; public class Lib { public static void java() {} }",
}
APP = {
    "go.mod": "module example.com/app\nrequire example.com/lib v1.0.0",
    "main.go": 'package main\nimport "example.com/lib"\nfunc main() { lib.Go() }',
    "main.py": "from shared import py\npy()",
    "package.json": '{"name": "app", "dependencies": {"@org/lib": "1.0.0"}}',
    "main.js": 'import { js } from "@org/lib"\njs()',
    "src/main/java/org/app/App.java": "package org.app; class App { void a() { org.lib.Lib.java(); } }",
}


@pytest.fixture
def members(write, tmp_path):
    return {"app": write(APP, tmp_path / "one"), "lib": write(LIB, tmp_path / "two")}


def test_imports_cross_members_in_every_language(members, files):
    graph = codegraph.index(members)
    assert {(edge.file, edge.target) for edge in graph.edges(kind="calls")} == {
        ("app/main.go", "lib/lib.go::Go"),
        ("app/main.py", "lib/src/shared/__init__.py::py"),
        ("app/main.js", "lib/index.js::js"),
        ("app/src/main/java/org/app/App.java", "lib/src/main/java/org/lib/Lib.java::Lib.java"),
    }
    assert "lib/scratch/x.py" not in files(graph)
    assert graph.source("lib/index.js::js").strip() == LIB["index.js"]


def test_refresh_and_revisions_span_members(members, write, commit):
    index = open_index({name: commit(folder) for name, folder in members.items()})
    write({"src/shared/__init__.py": ""}, members["lib"])
    changes = index.refresh([members["lib"] / "src/shared/__init__.py"])
    assert changes.resolved == ("app/main.py", "lib/src/shared/__init__.py")
    assert index.at_revision("HEAD").text("lib/src/shared/__init__.py") == "def py(): ..."


def test_settings_name_outside_members_only_if_the_user_points_at_them(members, write):
    root = write({"codegraph.toml": 'members = ["../one", "../two"]'})
    with pytest.raises(codegraph.InvalidSettings, match="outside"):
        codegraph.index(root)
    index = open_index(root / "codegraph.toml")
    assert index.members == {"one": members["app"], "two": members["lib"]}
    write({"codegraph.toml": '[members]\none = "../one"'})
    assert "two/lib.go" in index.refresh().deleted


def test_settings_may_name_members_inside_the_root(write, files):
    root = write({"codegraph.toml": 'members = ["services/api"]', "services/api/a.py": "", "b.py": ""})
    assert files(codegraph.index(root)) == ["api/a.py"]


def test_a_missing_or_badly_named_member_is_refused(members, tmp_path):
    with pytest.raises(codegraph.InvalidRoot, match="member web is missing"):
        codegraph.index({**members, "web": tmp_path / "nowhere"})
    with pytest.raises(codegraph.CodegraphError, match="plain name"):
        codegraph.index({"a/b": members["app"]})
    with pytest.raises(codegraph.InvalidArgument):
        codegraph.index({})
