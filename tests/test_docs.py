"""The API reference is complete and current, and links in the docs lead somewhere."""

import ast
import importlib
import re
import runpy
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
api = runpy.run_path(str(ROOT / "docs/api.py"))


@pytest.mark.parametrize("module", api["MODULES"])
def test_every_public_name_is_documented(module):
    missing = []
    for name, value, node, doc in api["public"](importlib.import_module(module)):
        missing += [] if doc else [name]
        for member, text in api["members"](value) if isinstance(node, ast.ClassDef) else ():
            missing += [f"{name}.{member.name}"] if isinstance(member, ast.FunctionDef) and not text else []
    assert missing == []


def test_the_reference_is_current():
    assert api["PAGE"].read_text(encoding="utf-8") == api["page"](), "Run: python docs/api.py"


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_links_lead_somewhere():
    broken = []
    for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md"), *ROOT.glob("examples/*/README.md")]:
        prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
        for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
            target = page.parent / path if path else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {path}#{anchor}")
    assert broken == []
