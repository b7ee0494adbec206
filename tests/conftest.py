import pytest


@pytest.fixture(autouse=True, scope="session")
def private_home(tmp_path_factory):
    """Keep the suite's caches and notes out of the user's own folders."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("CODEGRAPH_HOME", str(tmp_path_factory.mktemp("home")))
        yield
