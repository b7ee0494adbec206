"""Only the imports that run as a file loads close a cycle."""

import pytest

# Each `a` imports its `b` in this way, and each `b` imports its `a` plainly.
RUNS = {
    "plain.py": "from . import b",
    "otherwise.py": "import typing\nif typing.TYPE_CHECKING:\n    pass\nelse:\n    from .b import B",
    "value.ts": "import { B } from './b'\nnew B()",
    "mixed.ts": "import { type I, B } from './b'\nnew B()",
    "bare.ts": "import './b'",
    "barrel.ts": "export { B } from './b'",
    "element.tsx": "import { B } from './b'\nconst b = <B />",
    "decorated.ts": "import { B } from './b'\n@Injectable()\nclass C { constructor(b: B) {} }",
    "unused.js": "import { B } from './b'",
}
FOR_TYPES = {
    "checking.py": "from typing import TYPE_CHECKING\nif TYPE_CHECKING:\n    from .b import B",
    "marked.ts": "import type { B } from './b'",
    "inline.ts": "import { type B } from './b'",
    "elided.ts": "import { B, I } from './b'\nlet b: B | I",
    "exported.ts": "export type { B } from './b'",
    "spelled.ts": "let b: typeof import('./b')",
}
LATE = {
    "script.py": "if __name__ == '__main__':\n    from .b import B",
    "lazy.ts": "const b = lazy(() => import('./b'))",
    "required.js": "run(() => require('./b'))",
}


@pytest.fixture(scope="module")
def graph(build):
    files = {
        "siblings/__init__.py": "from . import a",
        "siblings/a.py": "from . import b",
        "siblings/b.py": "",
    }
    for case, text in (RUNS | FOR_TYPES | LATE).items():
        folder, suffix = case.split(".")
        other = "from . import a\nclass B: ..." if suffix == "py" else "import './a'\nexport class B {}"
        files |= {
            f"{folder}/a.{suffix}": text,
            f"{folder}/b.{suffix}": other + "\nexport interface I {}" * (suffix == "ts"),
        }
    return build(files)


def folders(cases):
    return sorted(case.partition(".")[0].partition("/")[0] for case in cases)


def test_a_cycle_counts_the_imports_that_run(graph):
    assert folders(cycle.members[0] for cycle in graph.cycles()) == folders(RUNS)
    assert folders(row.file for row in graph.check({"no_cycles": True})) == folders(RUNS)


def test_imports_for_types_count_on_request(graph):
    assert folders(cycle.members[0] for cycle in graph.cycles(type_only=True)) == folders(RUNS | FOR_TYPES)
    assert len(graph.check({"no_cycles": True, "type_only_cycles": True})) == len(RUNS | FOR_TYPES)
