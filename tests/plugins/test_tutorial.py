"""Runs the code of the plugin tutorial. Each block's first line names its file."""

import os
import re
import subprocess
import sys
import tomllib
from collections import defaultdict
from pathlib import Path

import pytest

import codegraph.plugin
from codegraph.plugin import Language, Rules, Walker, terms

DOCS = Path(__file__).parents[2] / "docs/plugins"
PAGE = (DOCS / "tutorial.md").read_text()
FILES = defaultdict(str)
for name, code in re.findall(r"```\w+\n# (\S+)\n(.*?)```", PAGE, re.DOTALL):
    FILES[name] += code
OUTPUT = "".join(re.findall(r"```text\n(.*?)```", PAGE, re.DOTALL))


@pytest.fixture
def run(tmp_path):
    """Runs code in a folder that has the case. Only what is in its `site` folder can be imported."""

    def run(code, site=None):
        files = {name: text for name, text in FILES.items() if name.startswith("case/")}
        for name, text in (files | {f"site/{name}": text for name, text in (site or {}).items()}).items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text)
        env = {**os.environ, "PYTHONPATH": str(tmp_path / "site")}
        done = subprocess.run(
            [sys.executable, "-c", code], cwd=tmp_path, env=env, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run


def installed(code):
    """What an installer makes of the tutorial's pyproject.toml."""
    project = tomllib.loads(FILES["pyproject.toml"])["project"]
    ((group, points),) = project["entry-points"].items()
    return {
        "codegraph_starlark.py": code,
        "starlark.dist-info/METADATA": f"Name: {project['name']}\nVersion: {project['version']}\n",
        "starlark.dist-info/entry_points.txt": f"[{group}]\n" + "\n".join(map("=".join, points.items())),
    }


def test_the_entry_point_gives_the_pages_output_and_passes_its_tests(run):
    code = FILES["ask.py"] + FILES["test_starlark.py"] + "test_case()\ntest_conformance()\n"
    code += "assert {site.name for site in graph.unresolved()} == {'action', 'wave'}"
    assert run(code, installed(FILES["codegraph_starlark.py"])) == OUTPUT


def test_a_plugin_for_another_api_version_is_refused_by_name(run):
    plugin = FILES["codegraph_starlark.py"].replace("api_version = 2", "api_version = 99")
    code = "import codegraph; g = codegraph.index('case'); print(len(g.symbols()), g.diagnostics[0].message)"
    assert run(code, installed(plugin)) == (
        "0 the language starlark is written for version 99 of the plugin API, "
        f"but this codegraph has version {codegraph.plugin.API_VERSION}; upgrade whichever is older\n"
    )


def test_a_plugin_in_a_cell_takes_effect_again_when_a_handler_changes(run):
    first = (
        FILES["codegraph_starlark.py"] + FILES["cell"] + "print(graph.symbol('main.star::main').signature)\n"
    )
    assert run(first + first.replace('.rstrip(":")', "")) == "def main()\ndef main():\n"


def code_words(text):
    return {word for span in re.findall(r"`([^`\n]+)`", text) for word in re.findall(r"\w+", span)}


def test_the_reference_names_all_that_a_frontend_can_use():
    names = {*dir(Language), *dir(Walker("a", b"", module="a")), *Rules.__annotations__}
    words = code_words((DOCS / "reference.md").read_text(encoding="utf-8"))
    assert {name for name in names if not name.startswith("_")} - words == set()


def test_the_reference_has_every_field_of_every_term():
    page = (DOCS / "terms.md").read_text(encoding="utf-8")
    for term in terms.Term.__args__:
        entry = re.search(rf"^\| `{term.__name__}\(.*|^### `{term.__name__}`\n(?s:.*?)(?=^#|\Z)", page, re.M)
        assert entry and set(term.__struct_fields__) - code_words(entry[0]) == set(), term.__name__
