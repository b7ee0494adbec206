"""The graph never depends on edit history, worker count or hash seed. The cases supply the code."""

import os
import re
import shutil
import tempfile
from pathlib import Path

import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

import codegraph

CASES = Path(__file__).parent.parent / "cases"
EXAMPLES = int(os.environ.get("HISTORY_EXAMPLES", "4"))
numbers = st.integers(0, 10_000)


def several_files(language):
    """Only these cases have edits whose effect must reach another file."""
    return [case for case in sorted(CASES.glob(f"{language}-*")) if len(list(case.rglob("*.*"))) > 2]


def pick(items, number):
    return items[number % len(items)]


LANGUAGES = sorted(filter(several_files, {case.name.partition("-")[0] for case in CASES.iterdir()}))


@pytest.mark.parametrize("language", LANGUAGES)
def test_refreshed_equals_cold(language, contents, tmp_path):
    class Edits(RuleBasedStateMachine):
        @initialize(case=st.sampled_from(several_files(language)))
        def open(self, case):
            self.home = Path(tempfile.mkdtemp(dir=tmp_path))
            self.root = shutil.copytree(case, self.home / "repo")
            self.original = {
                path: path.read_text() for path in sorted(self.root.rglob("*.*")) if path.is_file()
            }
            self.paths = list(self.original)
            self.words = sorted(set(re.findall(r"[A-Za-z_]\w+", " ".join(self.original.values()))))
            self.reopen()

        def text(self, path):
            return path.read_text() if path.exists() else self.original.get(path, "")

        def save(self, path, text, told):
            path.write_text(text)
            self.graph.refresh([path] if told else None)

        @rule(file=numbers, line=numbers, told=st.booleans())
        def delete_line(self, file, line, told):
            lines = self.text(path := pick(self.paths, file)).split("\n")
            del lines[line % len(lines)]
            self.save(path, "\n".join(lines), told)

        @rule(file=numbers, old=numbers, new=numbers, told=st.booleans())
        def replace_word(self, file, old, new, told):
            text = self.text(path := pick(self.paths, file))
            word = pick(re.findall(r"[A-Za-z_]\w+", text) or ["x"], old)
            self.save(path, re.sub(rf"\b{word}\b", pick(self.words, new), text), told)

        @rule(file=numbers, donor=numbers, line=numbers, place=numbers)
        def copy_line(self, file, donor, line, place):
            """Adds imports, members and overrides, so that names which were missed are now found."""
            lines = self.text(path := pick(self.paths, file)).split("\n")
            lines.insert(place % len(lines), pick(self.text(pick(self.paths, donor)).split("\n"), line))
            self.save(path, "\n".join(lines), told=True)

        def definition(self, number, *kinds):
            """A symbol of these kinds, with the lines of its file."""
            found = [each for each in self.graph.symbols() if each.kind in kinds]
            symbol = pick(found, number) if found else None
            return symbol, self.text(self.root / symbol.file).split("\n") if symbol else []

        @rule(number=numbers, told=st.booleans())
        def delete_definition(self, number, told):
            """Unlike the loss of a line, it leaves the file whole, and uncovers what the definition hid."""
            symbol, lines = self.definition(number, "method", "function", "class")
            if symbol:
                del lines[symbol.start_line - 1 : symbol.end_line]
                self.save(self.root / symbol.file, "\n".join(lines), told)

        @rule(donor=numbers, beside=numbers)
        def copy_method(self, donor, beside):
            """In a related class, it comes to override, hide or overload another, or to meet an interface."""
            (method, source), (place, lines) = (self.definition(n, "method") for n in (donor, beside))
            if method:
                lines[place.end_line : place.end_line] = source[method.start_line - 1 : method.end_line]
                self.save(self.root / place.file, "\n".join(lines), told=True)

        @rule(file=numbers, told=st.booleans())
        def restore_lower_down(self, file, told):
            path = pick(self.paths, file)
            self.save(path, "\n" + self.original.get(path, ""), told)

        @rule(file=numbers)
        def delete_file(self, file):
            pick(self.paths, file).unlink(missing_ok=True)
            self.graph.refresh()

        @rule(file=numbers, beside=numbers, keep=st.booleans())
        def copy_or_move(self, file, beside, keep):
            path = pick(self.paths, file)
            text, target = self.text(path), pick(self.paths, beside).with_name(path.name)
            if not keep:
                path.unlink(missing_ok=True)
            self.paths.append(target)
            self.save(target, text, told=False)

        @rule()
        def reopen(self):
            self.graph = codegraph.index(self.root, cache=self.home / "cache")

        @invariant()
        def equals_cold(self):
            cold = codegraph.index(self.root, cache=False)
            assert contents(self.graph) == contents(cold)
            assert (self.graph.routes(), self.graph.effects()) == (cold.routes(), cold.effects())

    options = settings(
        max_examples=EXAMPLES,
        stateful_step_count=10,
        derandomize=True,
        deadline=None,
        database=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(Edits, settings=options)


@pytest.mark.parametrize("case", ["python-super-mro", "typescript-barrels", "go-generic-receiver-split"])
def test_renaming_any_definition_and_back_refreshes_to_a_cold_build(case, contents, tmp_path):
    """Every name goes missing and comes back, which random edits seldom achieve."""
    root = shutil.copytree(CASES / case, tmp_path / "repo")
    graph = codegraph.index(root, cache=False)
    original = contents(graph)
    names = sorted({(symbol.file, symbol.name) for symbol in graph.symbols() if symbol.kind != "module"})
    for file, name in names:
        text = (root / file).read_text()
        (root / file).write_text(re.sub(rf"\b{name}\b", f"{name}2", text))
        # The way back starts from a cold build, whose reads hold only the misses.
        missing = codegraph.index(root, cache=False)
        graph.refresh([root / file])
        assert contents(graph) == contents(missing) != original, (file, name)
        (root / file).write_text(text)
        for each in (graph, missing):
            each.refresh([root / file])
            assert contents(each) == original, (file, name)


def test_worker_count_and_hash_seed_change_nothing(script):
    code = """
        assert "codegraph.indexing.workers.pool" not in sys.modules
        codegraph.limits.BATCH_BYTES = 20_000
        graph = codegraph.index(sys.argv[1], cache=False, workers=int(sys.argv[2]))
        edges = graph.edges(confidence="possible", external=True)
        print(*graph.symbols(), *edges, *graph.unresolved(), *graph.diagnostics, sep="\\n")
    """
    runs = [script(code, CASES, count, env=os.environ | {"PYTHONHASHSEED": count}) for count in "13"]
    first, second = (run.output().splitlines() for run in runs)
    assert len(first) > 1000
    assert first == second
