import sys

import pytest

import codegraph
from codegraph.plugin import Breadth
from codegraph.tools import Toolbox

LIBRARY = """
    import os
    def log(name):
        with open(os.environ["RAN"], "a") as file:
            print(name, file=file)
    def work(name):
        log(name)
"""
CASES = """
    import {0}
    from lib import log, work
    class Checks({0}.{1}):
        def test_wanted(self): work("wanted")
        def test_other(self): log("other")
"""
DJANGO = {
    "site/manage.py": """
        import os
        from django.core.management import execute_from_command_line
        os.environ["DJANGO_SETTINGS_MODULE"] = "settings"
        execute_from_command_line()
    """,
    "site/settings.py": "SECRET_KEY = 'test'",
    "site/lib.py": LIBRARY,
    "site/shop/__init__.py": "",
    "site/shop/tests.py": CASES.format("django.test", "SimpleTestCase"),
}
UNITTEST = {
    "api/setup.py": "",
    "api/lib.py": LIBRARY,
    "api/tests/test_a.py": CASES.format("unittest", "TestCase"),
}


def test_pytest_in_a_subfolder_with_ids_that_it_would_refuse(sample):
    head = "from lib import log, work\n"
    sample.write(
        {
            "api/pytest.ini": "",
            "api/lib.py": LIBRARY,
            "api/tests/test_plain.py": head + "def test_a(): work('plain')\ndef test_b(): log('other')",
            "api/tests/[id]/test_page.py": head + "def test_a(): work('brackets')",
            "api/tests/test_odd.py": head
            + "class TestNew:\n    def __init__(self): ...\n    def test_a(self): work('never')",
            "api/tests/test_inherited.py": head
            + "class Shared:\n    def test_a(self): work(type(self).__name__)\nclass TestOne(Shared): ...",
            "api/tests/test_heir.py": "import test_inherited\nclass TestTwo(test_inherited.Shared): ...",
        }
    )
    assert sample.ran() == {"plain", "brackets", "TestOne", "TestTwo"}
    assert sample.ran(Breadth.FOLDERS) == {"plain", "brackets", "TestOne", "TestTwo", "other"}


@pytest.mark.parametrize("files", [UNITTEST, DJANGO])
def test_a_project_without_pytest(sample, files):
    assert sample.write(files).ran() == {"wanted"}
    assert sample.ran(Breadth.PROJECTS) == {"wanted", "other"}
    assert "pytest" not in str(codegraph.index(sample.root, cache=False).tests("work").commands)


@pytest.mark.parametrize(
    ("before", "header", "runner"),
    [
        ("", "class Checks(\n    unittest.TestCase,  # why: so\n):", "unittest"),
        ('TEXT = """\nimport pytest\nclass Checks: ...\n"""', "class Checks(unittest.TestCase):", "unittest"),
        ('QUOTES = \'"""\'', "class Checks(unittest.TestCase):", "unittest"),
        ("class Base(unittest.TestCase): pass", "class Checks(Base):", "unittest"),
        ("import os, \\\n  pytest", "class Checks(unittest.TestCase):", "pytest"),
        ("from pytest import (\n    mark,\n)", "class Checks(unittest.TestCase):", "pytest"),
    ],
)
def test_the_runner_is_told_from_code_and_not_from_strings(before, header, runner):
    case = f"import unittest\nfrom lib import work\n{before}\n{header}\n    def test_a(self): work()\n"
    graph = codegraph.index_sources({"lib.py": "def work(): ...", "tests/test_a.py": case})
    assert [command[2] for command in graph.tests("work").commands] == [runner]


def test_one_discovery_runs_all_the_packages_below_it(sample):
    files = {"lib.py": LIBRARY, "tests/a/__init__.py": "", "tests/b/__init__.py": ""}
    for name in "abc":
        files[f"tests/{name}/test_it.py"] = CASES.format("unittest", "TestCase").replace(
            '("wanted', f'("{name}'
        )
    assert sample.write(files).ran(Breadth.PROJECTS) == {"a", "b", "c", "other"}
    commands = codegraph.index(sample.root, cache=False).tests("work").commands
    assert [command[5] for command in commands] == ["tests", "tests/c"]


def test_a_long_command_gives_way_to_a_broader_one():
    case = "from a import work\ndef test_that_has_a_rather_long_name(): work()"
    graph = codegraph.index_sources(
        {"a.py": "def work(): ...", **{f"tests/unit/test_number_{n}.py": case for n in range(90)}}
    )
    assert len(graph.tests("work").commands[0]) == 93
    assert "\npython -m pytest tests/unit\n" in Toolbox(graph).call("impact", {"name": "work"}).text + "\n"


def test_launchers_on_windows(monkeypatch):
    graph = codegraph.index_sources(
        {
            "web/package.json": '{"devDependencies": {"jest": "1"}}',
            "web/a.test.js": "it('is so', () => {})",
            "pom.xml": "<project/>",
            "mvnw": "",
            "src/test/java/A.java": "class A { @Test void a() {} }",
        }
    )
    monkeypatch.setattr(sys, "platform", "win32")
    assert list(map(" ".join, graph.tests(".").commands)) == [
        r".\mvnw.cmd test -Dtest=A#a",
        "cmd /c cd web && npx.cmd --no -- jest --runTestsByPath a.test.js",
    ]
