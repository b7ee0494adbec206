"""Our routes and guards, against the endpoints of the real ASP.NET Core. `.ci/csharp` runs it."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

import codegraph

SITE = Path(__file__).parent / "aspnet"


@pytest.mark.skipif(not os.environ.get("COMPARE_ASPNET"), reason="needs the .NET 10 SDK")
def test_routes_and_guards_are_those_of_the_real_framework(tmp_path):
    site = shutil.copytree(SITE, tmp_path / "site")
    # It needs no package, so no feed is asked.
    (site / "nuget.config").write_text(
        "<configuration><packageSources><clear/></packageSources></configuration>"
    )
    subprocess.run(["dotnet", "build", "--disable-build-servers", "-o", "out"], cwd=site, check=True)
    real = subprocess.run(["dotnet", "out/Site.dll"], cwd=site, check=True, capture_output=True, text=True)

    graph = codegraph.index(SITE, cache=False)
    unguarded = list(graph.routes(without="Authorize"))
    ours = {f"{each.method} /{each.path.strip('/')} {each not in unguarded}" for each in graph.routes()}
    assert len(ours) > 30
    assert ours == set(real.stdout.splitlines())
