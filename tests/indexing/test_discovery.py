import os

import pytest

import codegraph

IGNORES = {
    ".gitignore": "generated/\n*.tmp.py\n",
    "app/.gitignore": "*\n!*/\n!main.py\n",
    "app/main.py": "",
    "app/other.py": "",
    "generated/a.py": "",
    "b.tmp.py": "",
    ".hidden/tool.py": "",
    "build/recipe.py": "",
    "target/platform.py": "",
}
KEPT = [".hidden/tool.py", "app/main.py", "build/recipe.py", "target/platform.py"]
INSTALLED = {
    "main.py": "",
    "web/node_modules/left/index.js": "",
    "web/node_modules/left/node_modules/pad/index.js": "",
    "any name/pyvenv.cfg": "",
    "any name/lib/six.py": "",
    "vendor/modules.txt": "",
    "vendor/x/x.go": "package x",
    "web/vendor/ours.py": "",
}


@pytest.fixture(params=["plain", "gitignore", "git"])
def folder(request, write):
    """Writes a folder of each kind that is listed in its own way."""
    root = write({} if request.param == "plain" else {".gitignore": "*.log\n"})
    if request.param == "git":
        request.getfixturevalue("git")(root, "init", "-q")
    return write


def test_gitignore_counts_with_or_without_git_and_names_alone_do_not(write, git, files):
    root = write(IGNORES)
    assert files(codegraph.index(root)) == KEPT
    git(root, "init", "-q")
    assert files(codegraph.index(root)) == KEPT


def test_tracked_files_count_although_ignored(write, git, files):
    root = write(IGNORES)
    git(root, "init", "-q")
    git(root, "add", "-f", "generated/a.py", "b.tmp.py")
    write({"b.tmp.py": None})
    assert files(codegraph.index(root)) == sorted([*KEPT, "generated/a.py"])


def test_a_root_inside_a_repository(write, git, files):
    root = write({**IGNORES, "build/x.tmp.py": ""})
    git(root, "init", "-q")
    assert files(codegraph.index(root / "build")) == ["recipe.py"]
    assert files(codegraph.index(root / "generated")) == ["a.py"]


def test_installed_code_is_skipped_and_reported(folder, files, problems):
    graph = codegraph.index(folder(INSTALLED))
    assert files(graph) == ["main.py", "web/vendor/ours.py"]
    assert problems(graph) == dict.fromkeys(
        ["any name", "vendor", "web/node_modules"], "skipped: installed dependencies"
    )


def test_nested_clones_count_and_nested_worktrees_do_not(folder, git, commit, files, problems):
    root = folder({"main.py": "", "lib/a.py": "", "lib/.gitignore": "b.py", "lib/b.py": ""})
    git(commit(root / "lib"), "worktree", "add", "-q", root / "copy")
    graph = codegraph.index(root)
    assert files(graph) == ["lib/a.py", "main.py"]
    assert problems(graph) == {"copy": "skipped: a nested worktree"}


@pytest.mark.posix
def test_links_count_only_inside_the_root(folder, tmp_path, files, problems):
    outside = folder({"secret.py": "def secret(): ...", "rules": "*.py"}, tmp_path / "outside")
    root = folder({"lib/a.py": ""})
    links = {"alias.py": "lib/a.py", "loop": ".", "gone.py": "nowhere.py", "out": outside}
    for name, target in {
        **links,
        "out.py": outside / "secret.py",
        "lib/.gitignore": outside / "rules",
    }.items():
        (root / name).symlink_to(target)
    graph = codegraph.index(root)
    assert files(graph) == ["alias.py", "lib/a.py"]
    assert problems(graph).keys() == {"loop", "gone.py", "out", "out.py"}
    assert problems(graph)["out"] == problems(graph)["out.py"] == "skipped: a link that leaves the root"


@pytest.mark.posix
def test_odd_entries_are_reported(write, files, problems):
    root = write({"a.py": "", os.fsdecode(b"caf\xe9.py"): "", "<b>.py": "", "folder.py/c.py": ""})
    os.mkfifo(root / "pipe.py")
    graph = codegraph.index(root)
    assert files(graph) == ["a.py", "folder.py/c.py"]
    assert problems(graph).keys() == {"caf?.py", "<b>.py", "pipe.py"}


def test_include_and_exclude(write, files, calls):
    root = write(
        {
            "go.mod": "module example.com/m",
            "pyproject.toml": "[tool.codegraph]\nexclude = ['*_gen.go']",
            "src/a/a.go": 'package a\nimport "example.com/m/src/b"\nfunc A() { b.B() }',
            "src/a/a_gen.go": "package a",
            "src/b/b.go": "package b\nfunc B() {}",
            "src/c/c.go": "package c",
            "tools/t.go": "package tools",
        }
    )
    graph = codegraph.index(root, include="./src/**", exclude=["src/c"])
    assert files(graph) == ["src/a/a.go", "src/b/b.go"]
    assert calls(graph) == {("src/a/a.go::A", "src/b/b.go::B")}
    assert files(codegraph.index(root)) == ["src/a/a.go", "src/b/b.go", "src/c/c.go", "tools/t.go"]
    assert files(graph) == ["src/a/a.go", "src/b/b.go"]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("codegraph.toml", "exclude = ["),
        ("codegraph.toml", "exclude = [1]"),
        ("pyproject.toml", "[tool.codegraph]\nexclude = ["),
        ("pyproject.toml", "[tool]\ncodegraph = 3"),
    ],
)
def test_bad_settings_are_refused_by_name(write, name, text):
    with pytest.raises(codegraph.InvalidSettings, match=name):
        codegraph.index(write({name: text}))


def test_a_bad_root_is_refused(write):
    root = write({"a.py": ""})
    with pytest.raises(codegraph.InvalidRoot, match="does not exist"):
        codegraph.index(root / "missing")
    with pytest.raises(codegraph.InvalidRoot, match="is not a folder"):
        codegraph.index(root / "a.py")


@pytest.mark.parametrize(
    "options",
    [{"workers": 0}, {"cache": 3}, {"progress": "yes"}, {"executor": 3}, {"exclude": [1]}, {"plugins": [3]}],
)
def test_a_bad_option_is_refused_by_name(write, options):
    with pytest.raises(codegraph.InvalidArgument, match=next(iter(options))):
        codegraph.index(write({}), **options)


@pytest.mark.parametrize("sources", [{"../a.py": ""}, {"/a.py": ""}, {"a.py": 3}, ["a.py"]])
def test_bad_sources_are_refused(sources):
    with pytest.raises(codegraph.InvalidArgument):
        codegraph.index_sources(sources)
