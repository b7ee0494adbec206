from textwrap import dedent

import pytest

import codegraph


@pytest.fixture(scope="session")
def project(tmp_path_factory):
    """Writes files into a new folder, and indexes it."""

    def make(files):
        root = tmp_path_factory.mktemp("project")
        for name, text in files.items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_text(dedent(text).lstrip("\n"), encoding="utf-8")
        return codegraph.index(root, cache=False)

    return make
