import re
import subprocess
from textwrap import dedent

import pytest

import codegraph

# The project that the docs ask about. Its tests are input, not ours.
collect_ignore = ["shop"]


class Repository:
    """A folder of sources, with git on demand."""

    def __init__(self, root):
        self.root = root

    def write(self, files):
        """A text of None deletes the file."""
        for name, text in files.items():
            path = self.root / name
            path.parent.mkdir(parents=True, exist_ok=True)
            if text is None:
                path.unlink()
            else:
                path.write_text(dedent(text).lstrip("\n"), encoding="utf-8")
        return self

    def git(self, *arguments):
        identity = [
            "-c",
            "user.name=Test",
            "-c",
            "user.email=test@example.invalid",
            "-c",
            "commit.gpgsign=false",
        ]
        done = subprocess.run(["git", *identity, *arguments], cwd=self.root, check=True, capture_output=True)
        return done.stdout.decode().strip()

    def commit(self):
        self.git("init", "-q")
        self.git("add", "-A")
        self.git("commit", "-qm", "Change")
        return self

    def index(self, **options):
        return codegraph.index(self.root, **{"cache": False, **options})


@pytest.fixture
def repo(tmp_path):
    (tmp_path / "repo").mkdir()
    return Repository(tmp_path / "repo")


@pytest.fixture(scope="session")
def edited_repo(tmp_path_factory):
    """The graph of a checkout in which each `«old→new»` was committed as old, and is now new."""

    def index(files):
        before, after = (
            {name: re.sub("«(.*?)→(.*?)»", side, text) for name, text in files.items()}
            for side in (r"\1", r"\2")
        )
        return Repository(tmp_path_factory.mktemp("edited")).write(before).commit().write(after).index()

    return index


@pytest.fixture(scope="session")
def build():
    """Indexes indented sources in memory."""

    def index(files, **settings):
        return codegraph.index_sources(
            {name: dedent(text).lstrip("\n") for name, text in files.items()}, **settings
        )

    return index


@pytest.fixture(scope="session")
def names():
    """The qualified names of symbols or of hits, with `?` after a possible hit."""

    def name(row):
        mark = "?" if getattr(row, "confidence", None) == "possible" else ""
        return getattr(row, "symbol", row).qualified_name + mark

    return lambda rows: [name(row) for row in rows]
