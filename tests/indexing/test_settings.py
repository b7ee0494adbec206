"""Nothing that the user meant to keep out gets in, and no setting silently does nothing."""

import os

import pytest

import codegraph
from codegraph.indexing.settings import rebased
from codegraph_python.language import Python

RULES = "max_complexity = 1"


@pytest.mark.parametrize(
    ("keyword", "nearest"), [("exlude", "exclude"), ("worker", "workers"), ("buildtags", "build_tags")]
)
def test_an_unknown_keyword_is_refused_with_the_nearest_name(write, keyword, nearest):
    with pytest.raises(codegraph.InvalidArgument, match=f"'{keyword}'.*Did you mean '{nearest}'"):
        codegraph.index(write({}), **{keyword: 1})
    with pytest.raises(codegraph.InvalidArgument, match="'revision' is not"):
        codegraph.index_sources({}, revision="HEAD")


@pytest.mark.parametrize(
    ("files", "advice"),
    [
        ({"codegraph.toml": "excludes = ['secret']"}, "Did you mean 'exclude'"),
        ({"pyproject.toml": f"[tool.codegraph.rule]\n{RULES}"}, "Did you mean 'rules'"),
        ({"codegraph.toml": f"[tool.codegraph.rules]\n{RULES}"}, r"write \[rules\]"),
        ({"codegraph.toml": "", "pyproject.toml": f"[tool.codegraph.rules]\n{RULES}"}, "Keep them in one"),
        ({"pyproject.toml": f"[codegraph.rules]\n{RULES}"}, r"Call it \[tool.codegraph\]"),
        ({"codegraph.toml": f"[rules]\n{RULES}\nexclude = ['secret']"}, "Move it above"),
        ({"codegraph.toml": "members = ['a']", "a/codegraph.toml": "excludes = []"}, "a/codegraph.toml"),
        ({"codegraph.toml": "worker_memory = '1G'"}, "whole number of MiB"),
    ],
)
def test_a_setting_that_would_do_nothing_is_refused(write, files, advice):
    with pytest.raises(codegraph.InvalidSettings, match=advice):
        codegraph.index(write(files))


def test_a_plugin_declares_its_settings():
    class Tuned(Python):
        settings = ("dialect",)

    sources = {"codegraph.toml": "dialect = 2"}
    assert codegraph.index_sources(sources, plugins=[Tuned()]).settings == {"dialect": 2}
    with pytest.raises(codegraph.InvalidSettings, match="dialect"):
        codegraph.index_sources(sources)


@pytest.mark.parametrize("git_installed", [True, False])
def test_every_kind_of_git_ignore_counts(write, git, tmp_path, monkeypatch, files, git_installed):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(write({"git/ignore": "*.local.py"}, tmp_path / "config")))
    monkeypatch.setenv("HOME", str(tmp_path))
    root = write(dict.fromkeys(["src/a.py", "src/keys.local.py", "src/mine.py", "only/b.local.py"], ""))
    git(root, "init", "-q")
    write({".git/info/exclude": "mine.py"})
    if not git_installed:
        monkeypatch.setenv("PATH", "")
    assert files(codegraph.index(root, cache=False)) == ["src/a.py"]
    assert files(codegraph.index(root / "src", cache=False)) == ["a.py"]
    assert files(codegraph.index(root / "only", cache=False)) == []


@pytest.mark.skipif(not hasattr(os, "geteuid") or os.geteuid(), reason="only root can give files away")
def test_a_checkout_of_another_user_lists_the_same_files(write, git, commit, files):
    root = commit(write({"a.py": "", "forced.py": ""}))
    write({".gitignore": "forced.py", ".git/info/exclude": "mine.py", "mine.py": ""})
    for path in (root, *root.rglob("*")):
        os.chown(path, 12345, 12345)
    assert files(codegraph.index(root)) == ["a.py", "forced.py"]


def test_a_git_that_fails_is_an_error_and_not_another_list_of_files(write, commit):
    root = commit(write({"a.py": ""}))
    write({".git/index": "garbage"})
    with pytest.raises(codegraph.GitError, match="index"):
        codegraph.index(root)


def test_a_subfolder_keeps_the_exclusions_of_its_checkout(write, commit, files):
    names = ["app/a.py", "app/secret/b.py", "app/c_gen.py", "app/docs/d.py", "app/own.py"]
    settings = {"codegraph.toml": "exclude = ['app/secret', '*_gen.py', '/docs']"}
    root = commit(write(dict.fromkeys(names, "") | settings | {"app/codegraph.toml": "exclude = 'own.py'"}))
    assert files(codegraph.index(root / "app")) == ["a.py", "docs/d.py"]
    assert files(codegraph.index({"x": root / "app"})) == ["x/a.py", "x/docs/d.py"]


@pytest.mark.parametrize(
    ("pattern", "inside"),
    [
        ("a/b/c/", ["/c/"]),
        ("*/b/*.py", ["/*.py"]),
        ("a/**/c", ["/**/c"]),
        ("!keep.py", ["!/**/keep.py"]),
        ("**/b/c", ["/**/b/c", "/c"]),
        ("a/b", []),
        ("other/c", []),
    ],
)
def test_globs_are_rebased_to_a_subfolder(pattern, inside):
    assert rebased([pattern], ["a", "b"]) == inside
