"""Tools that are awaited and cancelled, several roots, and the log of questions."""

import asyncio
import threading

import pytest

import codegraph
from codegraph.tools import Toolbox


def test_a_tool_can_be_awaited(shop):
    tool = next(iter(Toolbox(shop, tools="callers")))
    assert asyncio.run(tool.arun(name=["tax", "total"])) == tool.run(name=["tax", "total"])
    assert tool.run(name=["tax", "total"]).startswith(
        "Callers of shop/prices.py::tax, shop/prices.py::total: 3"
    )


def test_a_call_that_is_cancelled_during_the_refresh_does_nothing(own_shop):
    reached, go_on, threads = threading.Event(), threading.Event(), []

    def progress(*_):
        threads.append(threading.current_thread())
        reached.set()
        go_on.wait()

    (own_shop / "new.py").write_text("NOT_YET_INDEXED = 1\n")
    toolbox = Toolbox(own_shop, progress=progress)

    async def cancel():
        call = asyncio.ensure_future(toolbox.acall("annotate", {"name": "tax", "text": "Too late."}))
        assert await asyncio.to_thread(reached.wait, 60)
        call.cancel()
        with pytest.raises(asyncio.CancelledError):
            await call

    asyncio.run(cancel())
    go_on.set()
    threads[0].join()
    assert "Too late." not in toolbox.call("get_symbol", {"name": "tax"}).text
    assert codegraph.index(own_shop).notes.all() == []


@pytest.mark.parametrize("tool", ["get_symbol", "trace"])
def test_a_miss_says_which_other_root_has_the_name(shop, tmp_path, write, tool):
    toolbox = Toolbox(shop, write(tmp_path, {"mail.py": "def deliver(): ..."}))
    assert f"{tmp_path} has 'deliver'" in toolbox.call(tool, {"name": "deliver"}).text
    assert str(tmp_path) not in toolbox.call(tool, {"name": "nowhere"}).text


def test_the_log_tells_which_edits_had_no_check_of_their_impact(own_shop, tmp_path):
    log = tmp_path / "questions.jsonl"
    toolbox = Toolbox(own_shop, log=log)
    toolbox.call("impact", {"name": "tax"})
    for name in ("prices", "cart"):
        with (own_shop / f"shop/{name}.py").open("a") as file:
            file.write("LIMIT = 1\n")
    toolbox.call("overview")
    with log.open("a") as file:
        file.write('{"time": \n')

    summary = Toolbox(own_shop, tools="log", confined=False).call("log", {"file": str(log)})
    assert summary.envelope["summary"] == {
        "questions": {"impact": 1, "overview": 1},
        "files_edited": 2,
        "impact_checked_first": 1,
    }
    assert "cart.py" in summary.text and "prices.py" not in summary.text
    assert "1 of the log's lines could not be read" in summary.text


def test_nothing_is_logged_unasked(shop, tmp_path, monkeypatch):
    monkeypatch.setenv("CODEGRAPH_LOG", str(log := tmp_path / "log"))
    Toolbox(shop, log=False).call("overview")
    assert not log.exists()
    Toolbox(shop).call("overview")
    assert log.read_text().count("\n") == 1
