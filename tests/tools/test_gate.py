"""`review` and `check` where people review: comments, SARIF, annotations, the action and the hook.

`.ci/review` installs the outside tools, and so runs the tests that need them.
"""

import json
import os
import shutil
import subprocess
import sysconfig
from pathlib import Path

import pytest
import yaml

import codegraph
from codegraph.tools import Toolbox

PROJECT = Path(__file__).parents[2]
ACTION = PROJECT / "examples/github-action"
STEPS = yaml.safe_load((ACTION / "action.yml").read_text(encoding="utf-8"))["runs"]["steps"]
HOSTILE = "a,`b` [c](d) @e {0} 5%"
needs_tools = pytest.mark.skipif("REVIEW_TOOLS" not in os.environ, reason="run .ci/review")


def git(root, *arguments, check=True):
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"]
    return subprocess.run(
        ["git", *identity, *arguments], cwd=root, check=check, capture_output=True, text=True
    )


@pytest.fixture(scope="module")
def checkout(tmp_path_factory, write):
    """A project in a subfolder, in which an edit has broken a request that a hostile file makes."""
    root = tmp_path_factory.mktemp("gate")
    app = f"from flask import Flask\napp = Flask('a')\n@app.get('/{HOSTILE}')\ndef page(): ...\n"
    write(root, {"site/app.py": app, f"site/{HOSTILE}.js": f"fetch('/{HOSTILE}')\n"})
    for command in ("init -q", "add .", "commit -qm Start"):
        git(root, *command.split())
    return write(root, {"site/app.py": app.replace(HOSTILE, "new")})


@pytest.fixture(scope="module")
def written(checkout):
    toolbox = Toolbox(checkout / "site", tools="review")
    answers = {each: toolbox.call("review", {"format": each}) for each in ("markdown", "sarif", "github")}
    assert all(answer.failed for answer in answers.values())
    return {name: answer.text for name, answer in answers.items()}


def test_a_comment_leads_with_the_break_and_keeps_text_as_code(written):
    assert written["markdown"].split("\n")[:5] == [
        "### codegraph: 1 fault to fix",
        "",
        "**Broken (1)**",
        "",
        f"- `` site/{HOSTILE}.js:1 `` "
        f"`` (top level) [requests, missing route: GET /{HOSTILE} is now GET /new] ``",
    ]


def test_an_annotation_escapes_what_the_runner_would_read(written):
    escaped = HOSTILE.replace("%", "%25")
    start = f"::error file=site/{escaped.replace(',', '%2C')}.js,line=1,title=missing route::Broken: "
    assert written["github"].startswith(start) and f"GET /{escaped} is now" in written["github"]


def test_sarif_cites_from_the_top_of_the_checkout(written):
    result = json.loads(written["sarif"])["runs"][0]["results"][0]
    assert (result["ruleId"], result["level"]) == ("missing_route", "error")
    assert "\\[c\\](d) @e {{0}}" in result["message"]["text"]
    assert result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"].startswith(
        "site/a%2C%60b%60%20"
    )


def test_the_library_writes_the_same_forms(shop):
    violations = codegraph.index(shop).check()
    assert violations.to_annotations().startswith("::error file=shop/cart.py,line=1,title=forbidden::")
    assert "shop/cart.py uses shop/prices.py" in violations.to_markdown()
    assert json.loads(violations.to_sarif())["runs"][0]["tool"]["driver"]["rules"][0]["id"] == "forbidden"


def run_step(step, checkout, temp, base="HEAD"):
    """As a runner does."""
    inputs = {"${{ inputs.base }}": base, "${{ inputs.path }}": "site"}
    env = {name: inputs[value] for name, value in step.get("env", {}).items()}
    env |= {"RUNNER_TEMP": str(temp), "GITHUB_ACTION_PATH": str(ACTION)}
    env |= {"GITHUB_OUTPUT": str(temp / "output"), "GITHUB_STEP_SUMMARY": str(temp / "summary")}
    command = [step["shell"], "--noprofile", "--norc", "-eo", "pipefail", "-c", step["run"]]
    return subprocess.run(command, cwd=checkout, env=os.environ | env, capture_output=True, text=True)


@pytest.mark.skipif(os.name == "nt", reason="the action runs on Linux and macOS")
def test_the_action_s_steps(checkout, written, tmp_path):
    install, review = STEPS
    if "REVIEW_TOOLS" in os.environ:
        assert run_step(install, checkout, tmp_path).returncode == 0
    else:
        (tmp_path / "codegraph").mkdir()
        (tmp_path / "codegraph/bin").symlink_to(sysconfig.get_path("scripts"))
    done = run_step(review, checkout, tmp_path)
    assert (done.returncode, done.stdout.strip()) == (1, written["github"])
    outputs = dict(line.split("=", 1) for line in (tmp_path / "output").read_text().splitlines())
    assert Path(outputs["sarif"]).read_text().strip() == written["sarif"]
    assert (tmp_path / "summary").read_text().strip() == written["markdown"]

    refused = run_step(review, checkout, tmp_path, base="--help $(touch made)")
    assert refused.returncode and "No commit is called" in refused.stderr and not (checkout / "made").exists()


@needs_tools
def test_sarif_is_valid(written, shop):
    import jsonschema

    schema = json.loads(Path(os.environ["SARIF_SCHEMA"]).read_text(encoding="utf-8"))
    graph = codegraph.index(shop)
    for text in (written["sarif"], graph.check().to_sarif(), graph.review().to_sarif()):
        jsonschema.validate(json.loads(text), schema)


@needs_tools
def test_actionlint_passes_the_action_and_its_steps(tmp_path):
    """It reads the steps of a workflow only, so the action's are also given to it as one."""
    shutil.copytree(ACTION, tmp_path / "examples/github-action")
    (workflows := tmp_path / ".github/workflows").mkdir(parents=True)
    shutil.copy(ACTION / "workflow.yml", workflows)
    inputs = {name: {"type": "string"} for name in ("base", "path")}
    steps = {
        "on": {"workflow_call": {"inputs": inputs}},
        "jobs": {"a": {"runs-on": "ubuntu-latest", "steps": STEPS}},
    }
    (workflows / "steps.yml").write_text(yaml.safe_dump(steps))
    git(tmp_path, "init", "-q")
    done = subprocess.run(["actionlint"], cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, "")


@needs_tools
def test_the_hook_refuses_a_breaking_commit(own_shop, tmp_path, monkeypatch):
    monkeypatch.setenv("PRE_COMMIT_HOME", str(tmp_path / "hooks"))
    revision = git(PROJECT, "rev-parse", "HEAD").stdout.strip()
    settings = {"repos": [{"repo": str(PROJECT), "rev": revision, "hooks": [{"id": "codegraph-review"}]}]}
    (own_shop / ".pre-commit-config.yaml").write_text(yaml.safe_dump(settings))
    subprocess.run(["pre-commit", "install"], cwd=own_shop, check=True)
    git(own_shop, "add", ".")
    git(own_shop, "commit", "-m", "Add the hook")
    prices = own_shop / "shop/prices.py"
    prices.write_text(prices.read_text().replace("def total(amount)", "def total(amount, currency)"))
    refused = git(own_shop, "commit", "-am", "Break a call", check=False)
    assert refused.returncode and "shop/cart.py:14" in refused.stderr


def test_a_baseline_lets_an_old_project_pass(own_shop):
    toolbox = Toolbox(own_shop, tools="check,baseline")
    assert toolbox.call("check").failed
    assert toolbox.call("baseline", {"file": "accepted.json"}).envelope["summary"]["accepted"] == 1
    assert not toolbox.call("check", {"baseline": "accepted.json"}).failed
