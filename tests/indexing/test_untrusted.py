"""A repository cannot run code, or lead the index to files outside its root."""

import shutil

import pytest

import codegraph
from codegraph.indexing import open_index


def test_git_configuration_runs_nothing(write, git, commit, tmp_path):
    root = commit(write({"a.py": "def f(): ...", ".gitattributes": "* filter=x diff=x"}))
    hook = write({"hook": f"#!/bin/sh\ntouch {tmp_path}/ran\ncat"}, tmp_path) / "hook"
    hook.chmod(0o755)
    for name in (
        "core.fsmonitor",
        "core.pager",
        "diff.external",
        "diff.x.textconv",
        "filter.x.clean",
        "filter.x.smudge",
    ):
        git(root, "config", name, hook)
    write({"a.py": "def g(): ..."})
    assert open_index(root).at_revision("HEAD").text("a.py") == "def f(): ..."
    assert not (tmp_path / "ran").exists()


def test_a_partial_clone_fetches_nothing(write, git, commit, tmp_path):
    root = commit(write({"a.py": "def f(): ..."}))
    blob = git(root, "rev-parse", "HEAD:a.py").strip()
    (root / ".git/objects" / blob[:2] / blob[2:]).unlink()
    git(root, "remote", "add", "origin", tmp_path)
    git(root, "config", "remote.origin.promisor", "true")
    git(root, "config", "remote.origin.uploadpack", f"touch {tmp_path}/ran; false")
    write({"a.py": "def g(): ..."})
    with pytest.raises(codegraph.GitError, match=r"lacks a\.py"):
        open_index(root).at_revision("HEAD")
    assert not (tmp_path / "ran").exists()


def test_modules_in_the_current_folder_are_not_imported(write, script, tmp_path):
    names = ["signal", "pickle", "sitecustomize", "tree_sitter", "msgspec", "setup", "conftest"]
    root = write({f"{name}.py": f"open('{tmp_path}/ran', 'w')" for name in names})
    assert script("print(len(codegraph.index('.').symbols()))", cwd=root).output() == str(len(names))
    assert not (tmp_path / "ran").exists()


def test_git_cannot_point_outside(write, git, commit, tmp_path, files, problems):
    outside = write({"secret.py": "def secret(): ...", "other.py": ""}, tmp_path / "outside")
    root = commit(write({"main.py": "", "lib/secret.py": ""}))
    shutil.rmtree(root / "lib")
    (root / "lib").symlink_to(outside)
    git(root, "config", "core.worktree", outside)
    graph = codegraph.index(root)
    assert files(graph) == ["main.py"]
    assert problems(graph)["lib/secret.py"] == "skipped: a link that leaves the root"


@pytest.mark.posix
def test_settings_and_manifests_cannot_point_outside(write, tmp_path, files, problems):
    outside = write(
        {"secret.py": "", "secret.ts": "", "go.mod": "module x", "c.toml": ""}, tmp_path / "outside"
    )
    root = write(
        {
            "pyproject.toml": "[tool.codegraph]\ninclude = ['../outside/*', 'main.*']",
            "tsconfig.json": '{"compilerOptions": {"paths": {"*": ["../outside/*"]}}}',
            "main.ts": "import 'secret'",
        }
    )
    (root / "go.mod").symlink_to(outside / "go.mod")
    graph = codegraph.index(root)
    assert (files(graph), list(graph.edges())) == (["main.ts"], [])
    assert problems(graph) == {"go.mod": "skipped: a link that leaves the root"}
    assert len(list(outside.iterdir())) == 4

    (root / "codegraph.toml").symlink_to(outside / "c.toml")
    with pytest.raises(codegraph.InvalidSettings, match="leaves the root"):
        graph.refresh()


@pytest.mark.posix
def test_a_file_that_becomes_a_link_is_not_read_as_source(write, tmp_path):
    root = write({"a.py": "def f(): ..."})
    graph = codegraph.index(root)
    write({"a.py": None})
    (root / "a.py").symlink_to(write({"s.py": "def f(): 'secret'"}, tmp_path) / "s.py")
    with pytest.raises(codegraph.CodegraphError):
        graph.source("a.f")
