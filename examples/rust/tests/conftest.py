import pytest


@pytest.fixture(autouse=True)
def private_home(tmp_path, monkeypatch):
    """Keep caches and notes out of the user's own folders."""
    monkeypatch.setenv("CODEGRAPH_HOME", str(tmp_path / "home"))
