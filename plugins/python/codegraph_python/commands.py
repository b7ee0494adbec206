"""The pytest, unittest and Django commands that run given tests.

A project's runner is told from its files. Pytest stops at the first id that it cannot collect, so a test is
named only where the source shows that it will be; otherwise its whole file runs.
"""

import ast
import posixpath
import re
from collections import defaultdict
from contextlib import suppress
from functools import lru_cache
from itertools import groupby

from codegraph.plugin import Breadth, Selection, Symbol, join_path, upwards

_SETTINGS = ("pyproject.toml", "pytest.ini", ".pytest.ini", "pytest.toml", "setup.cfg", "tox.ini")
_PROJECT_FILES = (*_SETTINGS, "setup.py", "manage.py", "Pipfile", "requirements.txt")
_DEPENDENCY_FILES = (
    *(
        "setup.py",
        "Pipfile",
        "noxfile.py",
        "requirements.txt",
        "requirements-dev.txt",
        "requirements-test.txt",
    ),
    *("requirements/dev.txt", "requirements/test.txt", "requirements/tests.txt"),
)
_HEADER = re.compile(r"\n(?:(class\s(?:[^:#]|#.*)*+:|from\s+[\w.]+\s+import\b)|(import\s(?:\\\s*|.)*))")
"""The start of a top-level statement that any name completes, or a whole `import`."""
_RUN_PYTEST_IN = "import os,pytest;os.chdir({!r});exit(pytest.main())"
_RUN_UNITTEST_IN = "import os,unittest;os.chdir({!r});unittest.main(None)"


def test_commands(tests: Selection) -> list[list[str]]:
    """One command for each project and runner, but for unittest's discovery, which takes one folder."""
    commands = []
    for (project, runner), classes in tests.once(_by_runner):
        group = [test for each in classes for test in (each if tests.breadth is Breadth.TESTS else each[:1])]
        if runner == "pytest":
            is_custom = re.search("python_(classes|functions)", tests.text(project, *_SETTINGS))
            nameable = group if tests.breadth is Breadth.TESTS and not is_custom else []
            named = {test for test in nameable if _is_collected(_parse(tests.read(test.file)), test)}
            commands.append(_pytest(tests, project, group, named))
        else:
            commands += (_django if runner == "django" else _unittest)(tests, project, group)
    return commands


def _by_runner(tests: Selection) -> list[tuple[tuple[str, str], list[list[Symbol]]]]:
    """The tests of each class or module, by project and runner."""
    groups = defaultdict(list)
    for _, group in groupby(tests, lambda test: (test.file, test.qualified_name.rpartition(".")[0])):
        siblings = list(group)
        if not _is_mixin(tests, siblings[0]):
            groups[_runner(tests, siblings[0])].append(siblings)
    return sorted(groups.items())


def _is_mixin(tests: Selection, test: Symbol) -> bool:
    """Whether no runner collects a test's class: it has no base, and no name that pytest looks for."""
    if "." not in test.qualified_name or test.qualified_name.startswith("Test"):
        return False
    source = tests.read(test.file) or ""
    owner = _class_of(_headers(source), test)
    if not owner or owner.bases:
        return False
    if "__test__" in source and "__test__" in ast.unparse(_class_of(_parse(source), test) or owner):
        return False
    folders = upwards(posixpath.dirname(test.file))
    return not any("python_classes" in tests.text(folder, *_SETTINGS) for folder in folders)


def _runner(tests: Selection, test: Symbol) -> tuple[str, str]:
    """The folder that a test is run from, and its runner."""
    project, folder, runner = tests.once(_runner_of_classes, test.file)
    if runner == "pytest" or "." not in test.qualified_name:
        return project, "pytest"
    module = _headers(tests.read(test.file) or "")
    owner = _class_of(module, test)
    is_run = owner and owner.bases and (runner == "django" or _is_test_case(module, owner))
    return (folder, runner) if is_run else (project, "pytest")


def _runner_of_classes(tests: Selection, path: str) -> tuple[str, str, str]:
    """A file's project, and the folder and runner for those of its classes that need no pytest."""
    project = tests.nearest(path, *_PROJECT_FILES) or ""
    if (
        posixpath.basename(project) in ("test", "tests")
        and tests.read(join_path(project, "manage.py")) is None
    ):
        project = tests.nearest(project, *_PROJECT_FILES) or ""
    is_importable = all(map(str.isidentifier, _label(path, project).split(".")))
    if tests.nearest(path, "conftest.py") is not None or not is_importable:
        return project, project, "pytest"
    settings = "".join(tests.text(folder, *_SETTINGS) for folder in upwards(project))
    imports = _imports(_headers(tests.read(path) or ""))
    if (site := tests.nearest(path, "manage.py")) is not None and "pytest" not in imports:
        configured = "pytest" in settings and re.search(r"DJANGO_SETTINGS_MODULE|--ds\b", settings)
        return project, site, "pytest" if configured else "django"
    knows_pytest = "pytest" in imports or "pytest" in settings + tests.text(project, *_DEPENDENCY_FILES)
    # Only pytest puts a test's own folder on the path.
    folder = posixpath.dirname(path)
    needs_folder = folder != project and any(tests.text(folder, f"{name}.py") for name in imports)
    return project, project, "pytest" if knows_pytest or needs_folder else "unittest"


def _pytest(tests: Selection, project: str, group: list[Symbol], named: set[Symbol]) -> list[str]:
    def target(test: Symbol) -> str:
        path = _within(test.file, project)
        # Pytest takes a bracket for the start of a parameter's id, even in a path.
        if "[" in path or tests.breadth >= Breadth.FOLDERS:
            return posixpath.dirname(path.partition("[")[0]) or "."
        return "::".join([path, *test.qualified_name.split(".")]) if test in named else path

    targets = set(map(target, group))
    if tests.breadth is Breadth.PROJECTS:
        targets = {posixpath.commonpath(list(targets)) or "."}
    # Pytest runs only the narrower of two arguments, one of which holds the other.
    widest = [each for each in targets if targets.isdisjoint(_holders(each))]
    options, has_brackets = [], any("[" in test.file for test in group)
    if has_brackets and tests.breadth is Breadth.TESTS:
        options += ["-k", " or ".join(sorted({test.name for test in group}))]
    if has_brackets or tests.breadth >= Breadth.FOLDERS:
        # In a folder, it would pass over a file with another name, such as Django's tests.py.
        names = {posixpath.basename(test.file) for test in group}
        unusual = sorted(name for name in names if not re.fullmatch(r"test_.*|.*_test\.py", name))
        options += ["-o", f"python_files=test_*.py *_test.py {' '.join(unusual)}"] if unusual else []
    start = ["-c", _RUN_PYTEST_IN.format(project)] if project else ["-m", "pytest"]
    return ["python", *start, *options, *sorted(f"./{each}" if each[0] in "-@" else each for each in widest)]


def _django(tests: Selection, project: str, group: list[Symbol]) -> list[list[str]]:
    script = join_path(project, "manage.py")
    labels = _labels(tests.breadth, project, group)
    if tests.breadth >= Breadth.FOLDERS:
        folders = (
            {posixpath.dirname(t.file) for t in group} if tests.breadth is Breadth.FOLDERS else {project}
        )
        labels = sorted(f"./{folder}" for folder in folders)
    return [["python", re.sub("^-", "./-", script), "test", *labels]]


def _unittest(tests: Selection, project: str, group: list[Symbol]) -> list[list[str]]:
    start = ["python", "-c", _RUN_UNITTEST_IN.format(project)] if project else ["python", "-m", "unittest"]
    if tests.breadth < Breadth.FOLDERS:
        return [[*start, *_labels(tests.breadth, project, group)]]
    folders = {posixpath.dirname(test.file) for test in group}
    if tests.breadth is Breadth.PROJECTS:
        common = posixpath.commonpath(list(folders))
        # Discovery goes down only through packages.
        folders = {
            next(each for each in upwards(folder) if each == common or not _is_package(tests, each))
            for folder in folders
        }
    commands = []
    for folder in sorted(folders):
        top = ["-t", "."] if _is_package(tests, folder) else []
        commands.append([*start, "discover", "-s", _within(folder, project), *top, "-p", "*test*.py"])
    return commands


def _is_package(tests: Selection, folder: str) -> bool:
    return tests.read(join_path(folder, "__init__.py")) is not None


def _labels(breadth: Breadth, project: str, group: list[Symbol]) -> list[str]:
    is_named = breadth is Breadth.TESTS
    return sorted({_label(test.file, project) + f".{test.qualified_name}" * is_named for test in group})


def _label(path: str, project: str) -> str:
    return _within(path, project).removesuffix(".py").replace("/", ".")


def _within(path: str, project: str) -> str:
    return (path.removeprefix(project).removeprefix("/") if project else path) or "."


def _holders(target: str) -> list[str]:
    """The folders, file and classes around one of pytest's arguments."""
    return [] if target == "." else [".", *(target[: end.start()] for end in re.finditer("/|::", target))]


@lru_cache(maxsize=1024)
def _parse(source: str | None) -> ast.Module:
    """A file's outline. Without the bodies of its functions it is small enough to keep."""
    try:
        module = ast.parse(source or "")
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return ast.Module([], [])
    pending = list(module.body)
    for node in pending:
        if isinstance(node, ast.ClassDef):
            pending += node.body
        elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            node.body = []
    return module


@lru_cache(maxsize=1024)
def _headers(source: str) -> ast.Module:
    """A file's top-level imports, and its classes with no bodies: all that tells its runner.

    A wide selection has hundreds of long files, so only those lines are parsed, if none can be in a string.
    """
    text, body, start = f"\n{source}", list[ast.stmt](), 0
    for header in _HEADER.finditer(text):
        if any(text.count(quotes, start, header.start()) % 2 for quotes in ('"""', "'''")):
            return _parse(source)
        start = header.start()
        with suppress(SyntaxError, ValueError, RecursionError, MemoryError):
            body += ast.parse(f"{header[1]} _" if header[1] else header[2]).body
    for position, node in enumerate(body):
        node.lineno = position
    return ast.Module(body, [])


def _class_of(module: ast.Module, test: Symbol) -> ast.ClassDef | None:
    """The top-level class around a test."""
    outermost = _definitions(module, test)[0]
    return outermost if isinstance(outermost, ast.ClassDef) else None


def _imports(module: ast.Module) -> set[str]:
    names = [alias.name for node in module.body if isinstance(node, ast.Import) for alias in node.names]
    names += [
        node.module or "" for node in module.body if isinstance(node, ast.ImportFrom) and not node.level
    ]
    return {name.partition(".")[0] for name in names}


def _definitions(module: ast.Module, test: Symbol) -> list[ast.stmt | None]:
    """What each part of a test's name is. None for one that is inherited, or defined under a condition."""
    found: list[ast.stmt | None] = []
    body = module.body
    for name in test.qualified_name.split("."):
        found.append(next((node for node in reversed(body) if getattr(node, "name", None) == name), None))
        body = getattr(found[-1], "body", [])
    return found


def _is_collected(module: ast.Module, test: Symbol) -> bool:
    if not module.body:
        # The source is not at hand, or is newer than our parser.
        return all(name.startswith("Test") for name in test.qualified_name.split(".")[:-1])
    *owners, function = _definitions(module, test)
    if any(
        "fixture" in ast.unparse(each)
        for each in getattr(function, "decorator_list", ())
        if not _is_mark(each)
    ):
        return False
    bodies = [module.body, *(getattr(owner, "body", []) for owner in owners)]
    if any(
        isinstance(node, ast.Assign) and "__test__" in ast.unparse(node.targets[0])
        for b in bodies
        for node in b
    ):
        return False
    if function is None and not getattr(owners[-1] if owners else None, "bases", None):
        return False
    return all(isinstance(owner, ast.ClassDef) and _is_test_class(module, owner) for owner in owners)


def _is_mark(decorator: ast.expr) -> bool:
    return "mark." in ast.unparse(decorator).partition("(")[0]


def _is_test_class(module: ast.Module, owner: ast.ClassDef) -> bool:
    has_constructor = any(getattr(node, "name", "") in ("__init__", "__new__") for node in owner.body)
    return _is_test_case(module, owner) or (owner.name.startswith("Test") and not has_constructor)


def _is_test_case(module: ast.Module, owner: ast.ClassDef) -> bool:
    """Whether a class extends something named like unittest's `TestCase`, directly or within its file."""
    earlier = {n.name: n for n in module.body if isinstance(n, ast.ClassDef) and n.lineno < owner.lineno}
    bases = map(ast.unparse, owner.bases)
    return any(_is_test_case(module, earlier[b]) if b in earlier else b.endswith("TestCase") for b in bases)
