import pytest

import codegraph
from codegraph.analysis import sql


@pytest.fixture(scope="module")
def shop(build):
    return build(
        main="""
            import web
            from store import query
            app = web.App()
            def guard():
                web.setting("SECRET")
            def users():
                query("SELECT * FROM users JOIN roles USING (id) WHERE id = %s")
                notify()
            def orders():
                query("DELETE FROM orders")
            def notify():
                web.fetch("post", "https://hooks.slack.com/users")
                web.fail("no answer")
            def sweep():
                orders()
            def forgotten(): ...
            app.get("/users", guard, users)
            app.post("/orders/<id>", orders)
            web.every("0 * * * *", sweep)
            """,
        store="""
            import web
            def query(text):
                web.Db().run(text)
            def elsewhere(tool):
                tool.run("make all")
                tool.run("UPDATE stock SET n = 0")
            """,
        test_shop="""
            import web
            def call(method, path):
                web.fetch(method, "http://localhost:8000" + path)
            def test_users():
                call("get", "/users?page=2")
            def test_order(number):
                call("post", f"/orders/{number}")
            def test_wrong_method():
                call("put", "/users")
            """,
    )


def test_an_endpoint_has_its_own_effects_only(shop):
    report = shop.endpoint("GET /users")
    assert (report.tables, report.variables) == (("roles", "users"), ("SECRET",))
    assert [(e.verb, e.file, e.line) for e in report.queries] == [("SELECT", "main.py", 7)]
    assert [(e.verb, e.text) for e in report.requests] == [("POST", "https://hooks.slack.com/users")]
    assert [e.text for e in report.errors] == ["no answer"]
    assert [child.symbol.name for child in report.calls.children] == ["query", "notify"]
    assert [(hit.symbol.name, hit.line) for hit in report.clients] == [("test_users", 5)]


def test_effects_by_table_and_by_symbol(shop):
    assert [effect.symbol.name for effect in shop.effects("sql", name="ORDERS")] == ["orders"]
    assert [effect.tables for effect in shop.effects(of="sweep")] == [("orders",)]
    assert [(e.tables, e.confidence) for e in shop.effects(of="elsewhere")] == [(("stock",), "possible")]
    assert shop.effects(of="elsewhere", confidence="exact") == []


def test_a_request_reaches_its_handler_and_middleware(shop):
    assert [(hit.symbol.name, hit.confidence) for hit in shop.tests("notify")] == [("test_users", "possible")]
    assert [hit.symbol.name for hit in shop.tests("guard")] == ["test_users"]
    assert [hit.symbol.name for hit in shop.tests("orders")] == ["test_order"]
    assert shop.edges(kind="requests") == []


def test_impact_and_errors_name_the_ways_in(shop):
    assert [route.name for route in shop.impact("query").routes] == ["POST /orders/<id>", "GET /users"]
    assert [route.name for route in shop.explain("guard").routes] == ["GET /users"]
    assert [(e.kind, e.name) for e in shop.entry_points(reaching="orders")] == [
        ("job", "0 * * * *"),
        ("route", "POST /orders/<id>"),
    ]
    (site,) = shop.errors("answer")
    assert (site.line, [entry.name for entry in site.entry_points]) == (13, ["GET /users"])


def test_what_a_framework_starts_is_used(shop):
    assert {hit.symbol.name for hit in shop.unused(library=False)} == {"forgotten", "elsewhere"}


def test_an_export_keeps_the_application(shop, tmp_path):
    shop.export(tmp_path / "shop.json")
    loaded = codegraph.load(tmp_path / "shop.json")
    assert loaded.endpoint("GET /users") == shop.endpoint("GET /users")
    assert loaded.entry_points() == shop.entry_points()
    with pytest.raises(codegraph.NoSource):
        loaded.flows()


def test_clients_are_those_of_one_method_and_path(build):
    graph = build(
        main="""
            import web
            def login(): ...
            def setup(app):
                app.get("/login", login)
                app.post("/login", login)
            setup(web.App())
            """,
        test_login="""
            import web, main
            def test_form():
                main.setup(web.App())
                web.fetch("get", "/login")
                web.fetch("post", "/login")
            """,
    )
    assert [(route.name, route.is_test) for route in graph.routes()] == [
        ("GET /login", False),
        ("POST /login", False),
    ]
    assert [hit.line for hit in graph.endpoint("POST /login").clients] == [5]


def test_a_public_host_is_ours_only_if_the_settings_say_so(web):
    files = {
        "api.py": "import web\ndef users(): ...\nweb.App().get('/api/users', users)",
        "ui.py": "import web\ndef a(): web.fetch('get', 'https://shop.com/api/users')\n"
        "def b(base): web.fetch('get', f'{base}/users')",
    }
    for hosts, callers in (([], ["b"]), (["shop.com"], ["a", "b"])):
        graph = codegraph.index_sources(files, plugins=[web], hosts=hosts)
        assert [hit.symbol.name for hit in graph.callers("users")] == callers


def test_a_test_reaches_the_application_that_it_builds(build):
    case = "def test_{0}():\n    def view(): ...\n    web.App().get('/', view)\n    web.fetch('get', '/')\n"
    graph = build(test_apps="import web\n" + case.format("a") + case.format("b"))
    assert [hit.symbol.name for hit in graph.callers("test_b.view")] == ["test_b"]


@pytest.mark.parametrize(
    ("text", "verb", "tables"),
    [
        ("insert into `user` (name) values (?)", "INSERT", ("user",)),
        ("-- why\nUPDATE app.posts SET title = $1", "UPDATE", ("app.posts",)),
        ("WITH old AS (SELECT id FROM a) DELETE FROM b USING old", "DELETE", ("a", "b")),
        ("SELECT * FROM t WHERE a = %(a)s AND b = :b", "SELECT", ("t",)),
        ("SELECT * FROM t, json_each(t.tags) AS tag", "SELECT", ("t",)),
        ("SELECT * FROM log_{?} WHERE a = '{?}'", "SELECT", ("log_{?}",)),
        ("SELECT * FROM t WHERE 1 = 1 {?} {?} ORDER BY {?}", "SELECT", ("t",)),
        ("DROP TABLE a; CREATE TABLE b (id int)", "DROP", ("a", "b")),
        ("VACUUM it all", "VACUUM", ()),
        ("{?}", "{?}", ()),
    ],
)
def test_sql_gives_its_verb_and_tables(text, verb, tables, caplog):
    assert sql.summary(text)[:2] == (verb, tables)
    assert not caplog.records
