"""Python's jobs, commands, effects and flows. Routes are in test_python_routes.py."""

import textwrap

import pytest

import codegraph


def index(source, **others):
    sources = {f"{name}.py": textwrap.dedent(text) for name, text in {"app": source, **others}.items()}
    graph = codegraph.index_sources(sources)
    assert not graph.diagnostics
    return graph


def entries(graph):
    return [(entry.kind, entry.name, entry.symbol.name) for entry in graph.entry_points()]


def test_celery_tasks_and_schedules():
    graph = index(
        """
        from celery import Celery, shared_task
        from celery.schedules import crontab
        app = Celery()
        @app.task(bind=True, name="mail.send")
        def send(self, to): ...
        @shared_task
        def tidy(): ...
        app.conf.beat_schedule = {
            "nightly": {"task": "app.tidy", "schedule": crontab(hour=3, minute="*/5")},
            "decoy": {"task": "app.sign_up", "schedule": 5},
        }
        def set_up(sender):
            sender.add_periodic_task(30, send.s("x"))
        def sign_up():
            send.delay("a")
            tidy.apply_async(countdown=1)
        """
    )
    assert entries(graph) == [
        ("job", "crontab(hour=3, minute=*/5)", "tidy"),
        ("job", "every 30 s", "send"),
        ("task", "mail.send", "send"),
        ("task", "tidy", "tidy"),
    ]
    assert {hit.symbol.name for hit in graph.callees("sign_up", confidence="possible")} == {"send", "tidy"}


def test_apscheduler_jobs():
    graph = index(
        """
        from apscheduler.schedulers.background import BackgroundScheduler
        from apscheduler.triggers.cron import CronTrigger
        scheduler = BackgroundScheduler()
        @scheduler.scheduled_job("interval", minutes=5)
        def poll(): ...
        def report(): ...
        scheduler.add_job(report, CronTrigger.from_crontab("0 3 * * *"))
        scheduler.add_job("app:report", trigger="cron", hour=4)
        def decoy(queue): queue.add_job(report, "soon")
        """
    )
    assert entries(graph) == [
        ("job", "interval(minutes=5)", "poll"),
        ("job", "from_crontab(0 3 * * *)", "report"),
        ("job", "cron(hour=4)", "report"),
    ]


def test_commands():
    graph = index(
        """
        import click, flask, typer
        from groups import cli, plain
        @cli.group()
        def db(): ...
        @db.command
        def drop_all_command(): ...
        @click.command("serve")
        def run(): ...
        @typer.Typer().command()
        def Sync_All(): ...
        @flask.Flask("a").cli.command(name="seed")
        def fill(): ...
        @plain.command()
        def decoy(): ...
        """,
        groups="import click\n@click.group()\ndef cli(): ...\ndef plain(): ...",
    )
    assert [name for _, name, _ in entries(graph)] == ["db", "drop-all", "serve", "sync-all", "seed", "cli"]


def test_the_environment_is_read_but_not_by_a_write():
    graph = index(
        """
        import os
        from os import environ
        PREFIX = "APP_"
        os.getenv("A"), os.environ.get(PREFIX + "B"), environ["C"], "D" in os.environ
        def setting(name): return os.environ[name]
        setting("E")
        os.environ["WRITTEN"] = "1"
        del os.environ["DELETED"]
        def wsgi(environ: dict): return environ["PATH_INFO"]
        """
    )
    assert [effect.text for effect in graph.effects("env")] == ["A", "APP_B", "C", "D", "E"]


def test_sql():
    graph = index(
        f"""
        import sqlite3, asyncpg
        from django.db import connection
        from sqlalchemy import text
        TABLE = "users"
        def driver():
            sqlite3.connect("a").cursor().execute("SELECT {"a, " * 200} b\\nFROM %s" % TABLE)
        async def awaited():
            await (await asyncpg.connect()).fetch("DELETE FROM {{t}}".format(t="jobs"))
        def raw():
            with connection.cursor() as cursor:
                query: str = "UPDATE orders"
                query += " SET a = %s"
                cursor.execute(query, [1])
        def textual(session):
            session.execute(text("INSERT INTO logs VALUES (1)")), text("name DESC")
        def untyped(db, shell):
            db.execute("SELECT 1 FROM notes"), shell.execute("ls")
        """
    )
    assert [(e.symbol.name, e.verb, e.tables, e.confidence) for e in graph.effects("sql")] == [
        ("driver", "SELECT", ("users",), "exact"),
        ("awaited", "DELETE", ("jobs",), "exact"),
        ("raw", "UPDATE", ("orders",), "exact"),
        ("textual", "INSERT", ("logs",), "exact"),
        ("untyped", "SELECT", ("notes",), "possible"),
    ]


def test_outgoing_requests():
    graph = index(
        """
        import aiohttp, httpx, requests
        from urllib.request import Request, urlopen
        BASE = "https://pay.example.com/"
        async def calls(id, table):
            requests.Session().post(f"{BASE}charges/{id}")
            requests.request("PUT", url=BASE + "a")
            async with httpx.AsyncClient(base_url=BASE) as client:
                await client.get("/b")
            async with aiohttp.ClientSession() as session:
                session.delete("/".join([BASE.rstrip("/"), "c"]))
            urlopen(Request(BASE, data=b""))
            table.get("key"), {}.get("/key")
        """
    )
    assert [f"{e.verb} {e.text.removeprefix('https://pay.example.com')}" for e in graph.effects()] == [
        "POST /charges/{?}",
        "PUT /a",
        "GET /b",
        "DELETE /c",
        "POST /",
    ]


def test_a_text_that_is_built_from_itself_ends():
    graph = index(
        """
        import os
        class Folder:
            def down(self):
                self.name = os.path.join(self.name, self.name)
                return os.getenv(self.name)
        """
    )
    assert [effect.text for effect in graph.effects()] == ["{?}/{?}"]


FLOWS = """
    import os, shlex, sqlite3, subprocess, requests
    from pathlib import Path
    from fastapi import FastAPI, Request
    from flask import request
    from django.db import connection
    from django.views.generic import ListView
    from werkzeug.utils import secure_filename
    db, app, ROOT, FIND = sqlite3.connect("a"), FastAPI(), Path("/srv"), "SELECT * FROM t WHERE a = '%s'"
    def percent(): db.execute(FIND % request.args["a"])  # sql high
    def formatted(): db.execute("SELECT {}".format(request.form.get("a")))  # sql high
    def bound(): db.execute("SELECT * FROM t WHERE a = ?", (request.args["a"],))
    def number(): db.execute(f"SELECT {int(request.args['a'])}")
    def grown():
        query = "SELECT 1"
        for column in request.args.getlist("a"):
            query += column
        db.execute(query)  # sql high
    def appended():
        parts = ["SELECT 1"]
        parts.append(request.json["a"])
        db.execute(" ".join(parts))  # sql high
    def shell(): subprocess.run("ls " + request.args["a"], shell=True)  # shell high
    def no_shell(): subprocess.run(["ls", request.args["a"]], shell=False)
    def quoted(): os.system("ls " + shlex.quote(request.args["a"]))
    def tool(): os.system(os.environ["TOOL"])  # shell low
    def secured(): open(secure_filename(request.args["a"]))
    @app.get("/{name}")
    async def typed(name: str, page: int, incoming: Request):
        (ROOT / name).read_text()  # path medium
        open(f"/srv/{page}")
        body: dict = await incoming.json()
        requests.get(body["url"])  # url medium
    class Search(ListView):
        def get_queryset(self):
            connection.cursor().execute(FIND % self.request.GET["q"])  # sql high
"""


@pytest.mark.parametrize("sink", ["sql", "shell", "path", "url"])
def test_flows_are_the_marked_lines(sink, flows):
    lines = enumerate(FLOWS.split("\n"), 1)
    marked = [(number, line.split()[-1]) for number, line in lines if f"# {sink} " in line]
    assert sorted((flow.line, flow.severity) for flow in flows if flow.sink == sink) == marked


@pytest.fixture(scope="module")
def flows():
    return index(FLOWS).flows()


def test_a_framework_is_recognised_where_its_own_source_is_indexed():
    graph = index(
        """
        import flask
        app = flask.Flask("a")
        @app.route("/a")
        def a(): open(flask.request.path)
        """,
        flask="""
        request = object()
        class Scaffold:
            def route(self, rule): return lambda view: view
        class Flask(Scaffold): ...
        """,
    )
    assert [route.name for route in graph.routes()] == ["GET /a"]
    assert [flow.sink for flow in graph.flows()] == ["path"]
