"""How the cost of an index grows on code whose shape invites quadratic work.

    python tests/benchmarks/growth.py [--size 200] [SHAPE...]

Each shape is indexed at one size and at ten times that, in a fresh process with one worker. The time is
processor time, start-up included, which size 1 shows. The memory is the peak of the largest process.
Then one file is added, and the files that the refresh resolves are counted.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

MAX_GROWTH = 12


def typescript_barrel(n):
    files = {f"m{i}.ts": f"export function f{i}() {{}}\n" for i in range(n)}
    files |= {f"u{i}.ts": f"import {{ f{i} }} from './index'\nf{i}()\n" for i in range(n)}
    barrel = "".join(f"export * from './m{i}'\n" for i in range(n))
    added = {"new.ts": "export function g() {}\n", "index.ts": barrel + "export * from './new'\n"}
    return files | {"index.ts": barrel}, added


def python_barrel(n):
    files = {f"lib/m{i}.py": f"def f{i}(): ...\n" for i in range(n)}
    files |= {f"u{i}.py": f"from lib import {'*' if i % 2 else f'f{i}'}\nprint(f{i}())\n" for i in range(n)}
    barrel = "".join(f"from .m{i} import *\n" for i in range(n))
    added = {"lib/new.py": "def g(): ...\n", "lib/__init__.py": barrel + "from .new import *\n"}
    return files | {"lib/__init__.py": barrel}, added


def _classes(n):
    """Each adds a method, overrides one, and calls the first class's and its parent's."""
    yield "class C0:\n    def m0(self): ...\n    def run(self): ...\n"
    for i in range(1, n):
        body = f"    def m{i}(self):\n        self.m0()\n        self.m{i - 1}()\n    def run(self): ...\n"
        yield f"class C{i}(C{i - 1}):\n{body}"


def inheritance(n):
    return {"chain.py": "".join(_classes(n))}, {"new.py": "from chain import C0\nC0().run()\n"}


def inheritance_across_files(n):
    files = {
        f"c{i}.py": f"from c{i - 1} import C{i - 1}\n" * bool(i) + text for i, text in enumerate(_classes(n))
    }
    return files, {"new.py": "from c0 import C0\nC0().run()\n"}


def _go(n, declarations):
    files = {f"t{i}.go": "package p\n" + declarations.format(i=i) for i in range(n)}
    return files | {"go.mod": "module p\n"}, {"new.go": "package p\n" + declarations.format(i="New")}


def go_interfaces(n):
    """They share one method, and each has one of its own."""
    return _go(
        n,
        "type I{i} interface {{ Close(); Do{i}() }}\ntype T{i} struct{{}}\n"
        "func (T{i}) Close() {{}}\nfunc (T{i}) Do{i}() {{}}\n",
    )


def go_signatures(n):
    """Their only method has the same name, and another signature."""
    return _go(
        n,
        "type I{i} interface {{ Get() T{i} }}\ntype T{i} struct{{}}\n"
        "func (t T{i}) Get() T{i} {{ return t }}\n",
    )


SHAPES = {
    shape.__name__: shape
    for shape in (
        typescript_barrel,
        python_barrel,
        inheritance,
        inheritance_across_files,
        go_interfaces,
        go_signatures,
    )
}


def write(root, files):
    for name, text in files.items():
        Path(root, name).parent.mkdir(exist_ok=True)
        Path(root, name).write_text(text, encoding="utf-8")


def index_and_refresh(shape, size):
    import codegraph

    files, added = SHAPES[shape](size)
    with tempfile.TemporaryDirectory() as root:
        write(root, files)
        graph = codegraph.index(root, cache=False, workers=1)
        if faults := [*graph.diagnostics, *graph.unresolved()]:
            sys.exit(f"{shape} is not wholly resolved: {faults[:3]}")
        write(root, added)
        print(len(graph.refresh().resolved))


def measure(shape, size):
    """Seconds, megabytes, and files resolved by the refresh."""
    child = subprocess.Popen(
        [sys.executable, __file__, "--once", "--size", str(size), shape], stdout=subprocess.PIPE
    )
    output = child.stdout.read()
    usage = os.wait4(child.pid, 0)[2]
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, int(output)


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("shapes", nargs="*", default=list(SHAPES), metavar="SHAPE")
    parser.add_argument("--size", type=int, default=200)
    parser.add_argument("--once", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.once:
        return index_and_refresh(options.shapes[0], options.size)
    worst = 0.0
    for shape in options.shapes:
        (start, _, _), small, large = (measure(shape, size) for size in (1, options.size, 10 * options.size))
        time, memory = large[0] / small[0], large[1] / small[1]
        worst = max(worst, time, memory)
        print(
            f"{shape:26} {small[0]:5.1f} s to {large[0]:5.1f} s (x{time:.1f}, start-up {start:.1f} s), "
            f"{small[1]:.0f} MB to {large[1]:.0f} MB (x{memory:.1f}); the refresh resolves {large[2]}"
        )
    return worst > MAX_GROWTH


if __name__ == "__main__":
    sys.exit(main())
