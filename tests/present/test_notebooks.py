"""The example notebooks run, and each cell's value can be shown.

The cells run in this process. A kernel would be slower, and would let an error in an HTML repr pass.
"""

import ast
import json
from pathlib import Path

import codegraph

FOLDER = Path(__file__).parents[2] / "examples" / "notebooks"


def shown_by(name):
    """The HTML of each cell that has a value."""
    namespace, shown = {}, []
    for cell in json.loads((FOLDER / name).read_text(encoding="utf-8"))["cells"]:
        if cell["cell_type"] == "code":
            *statements, last = ast.parse("".join(cell["source"])).body
            exec(compile(ast.Module(statements, []), name, "exec"), namespace)
            value = eval(compile(ast.Expression(last.value), name, "eval"), namespace)
            if value is not None:
                assert repr(value)
                shown.append(value._repr_html_())
    return shown


def test_the_tour_has_an_answer_to_every_question():
    shown = shown_by("tour.ipynb")
    assert sum("<svg" in html for html in shown) == 4
    assert not [html for html in shown if "<b>0 hits</b>" in html]


def test_the_search_for_risky_code_suits_any_repository(shop, monkeypatch):
    monkeypatch.setattr(codegraph, "index", lambda *_, **__: shop)
    assert any("_dead" in html for html in shown_by("risky_code.ipynb"))


def test_the_three_questions_are_answered():
    _, located, context, variables, method, stranded = shown_by("three_questions.ipynb")
    assert all("should_set_cookie" in html for html in (located, context, method))
    assert "FLASK_DEBUG" in variables and "missing_member" in stranded
