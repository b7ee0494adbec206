import pytest

import codegraph
from codegraph.plugin import Framework


def table(graph, **filters):
    return [(route.name, route.handler.name) for route in graph.routes(**filters)]


def guards(graph):
    return {route.path: [each.name for each in route.middleware] for route in graph.routes()}


def test_a_path_is_composed_across_files_from_constants(build):
    graph = build(
        main="import web, auth\napp = web.App()\napp.mount('/api', auth.group)",
        paths="LOGIN = '/log' + 'in'",
        auth="""
            import web
            from paths import LOGIN
            group = web.Group("/auth")
            def login(): ...
            group.post(LOGIN, login)
            """,
    )
    (route,) = graph.routes()
    assert (route.name, route.handler.id) == ("POST /api/auth/login", "auth.py::login")
    assert (route.framework, route.file, route.line, route.confidence) == ("web", "auth.py", 5, "exact")


def test_a_router_passed_to_a_function_keeps_each_callers_prefix(build):
    graph = build(
        main="""
            import web
            from views import setup
            app, admin = web.App(), web.Group("/admin")
            app.mount("", admin)
            setup(app, "/a")
            setup(admin, "/b")
            """,
        views="""
            def show(): ...
            def setup(router, prefix):
                add(router, prefix + "/show")
            def add(router, path):
                router.get(path, show)
            """,
    )
    assert table(graph) == [("GET /a/show", "show"), ("GET /admin/b/show", "show")]


def test_a_route_made_by_a_helper_is_cited_where_its_handler_is_given(build):
    graph = build(
        main="""
            import web
            app = web.App()
            def page(path, view):
                app.get(path, view)
            def home(): ...
            page("/", home)
            """
    )
    assert [(route.name, route.handler.name, route.line) for route in graph.routes()] == [
        ("GET /", "home", 6)
    ]


def test_a_router_kept_in_a_field(build):
    graph = build(
        main="""
            import web
            class Users:
                def __init__(self, router):
                    self.router = router
                def register(self):
                    self.router.get("/", self.index)
                def index(self): ...
            users = web.Group("/users")
            web.App().mount("/v1", users)
            Users(users).register()
            """
    )
    assert table(graph) == [("GET /v1/users/", "index")]


def test_a_framework_fills_a_plugins_parameter(build):
    graph = build(
        main="import web\nfrom shop import shop\nweb.App().plug('/shop', shop)",
        shop="def cart(): ...\ndef shop(router):\n    router.get('/cart', cart)",
    )
    assert table(graph) == [("GET /shop/cart", "cart")]


def test_a_same_named_method_of_something_else_is_no_route(build):
    graph = build(
        main="""
            import web
            web.App()
            class Cache:
                def get(self, key, default): ...
            def view(): ...
            def look(store):
                store.get("/x", view)
            look(Cache())
            Cache().get("/y", view)
            """
    )
    assert graph.routes() == []


def test_what_is_not_known_is_shown(build):
    graph = build(
        main="""
            import web
            def view(): ...
            web.App().get(input() + "/a", view)
            web.Group("/loose").get("/b", view)
            """
    )
    assert [(r.path, r.confidence) for r in graph.routes()] == [("/loose/b", "possible"), ("/{?}/a", "exact")]


def test_routers_that_mount_each_other_end(build):
    graph = build(
        main="""
            import web
            def view(): ...
            a, b = web.Group("/a"), web.Group("/b")
            a.mount("", b)
            b.mount("", a)
            b.get("/x", view)
            """
    )
    assert table(graph) == [("GET /a/b/x", "view")]


def test_middleware_runs_from_the_outside_in_and_only_for_later_routes(build):
    graph = build(
        main="""
            import web
            def log(): ...
            def auth(): ...
            def own(): ...
            def late(): ...
            def inner(): ...
            def view(): ...
            def more(router):
                router.get("/more", view)
            app, admin = web.App(), web.Group("")
            app.get("/first", view)
            app.before(log)
            app.before(auth, "/admin")
            admin.before(inner)
            admin.get("/panel", own, view)
            app.mount("/admin", admin)
            more(app)
            app.before(late)
            app.get("/administer", view)
            """
    )
    assert guards(graph) == {
        "/first": [],
        "/admin/panel": ["log", "auth", "inner", "own"],
        "/more": ["log"],
        "/administer": ["log", "late"],
    }


PATHS = [
    "/users/me",
    "/users/<int:id>",
    "/users/:name/posts/:page?",
    "/files/{path...}",
    "/files/{name}.json",
    "/static/*rest",
    "/",
]


@pytest.fixture(scope="module")
def site(build):
    lines = "".join(f"app.get({path!r}, view)\n" for path in PATHS)
    return build(
        main=f"import web\napp = web.App()\ndef view(): ...\ndef edit(): ...\n{lines}"
        "app.post('/users/me', edit)"
    )


@pytest.mark.parametrize(
    ("url", "path"),
    [
        ("/users/me", "/users/me"),
        ("/users/42/", "/users/<int:id>"),
        ("https://shop.com:8443/users/42?tab=1#top", "/users/<int:id>"),
        ("/users/ann", None),
        ("/users/ann/posts", "/users/:name/posts/:page?"),
        ("/users/ann/posts/2", "/users/:name/posts/:page?"),
        ("/files/a.json", "/files/{name}.json"),
        ("/files/a/b.txt", "/files/{path...}"),
        ("/static/css/site.css", "/static/*rest"),
        ("/?q=1", "/"),
        ("/nowhere", None),
    ],
)
def test_a_url_finds_its_route(site, url, path):
    assert [route.path for route in site.routes(method="get", path=url)] == ([path] if path else [])


def test_an_endpoint_is_named_exactly_or_not_at_all(site):
    assert site.endpoint("post /users/me").route.handler.name == "edit"
    assert site.endpoint(site.routes(path="/")[0]).route.path == "/"
    with pytest.raises(codegraph.AmbiguousRoute, match=r"'POST /users/me at main\.py:12'") as ambiguous:
        site.endpoint("/users/me")
    assert len(ambiguous.value.candidates) == 2
    with pytest.raises(codegraph.RouteNotFound, match="GET /users/<int:id>"):
        site.endpoint("DELETE /users/7")
    with pytest.raises(codegraph.InvalidArgument, match="framework"):
        site.routes(framework="wbe")


def test_a_rule_that_fails_costs_only_its_findings():
    broken = Framework("broken", "python", rules={"web.App": lambda use: 1 / 0})
    graph = codegraph.index_sources({"a.py": "import web\ndef f(): ...\nweb.App()\nf()"}, plugins=[broken])
    assert [hit.line for hit in graph.callers("f")] == [4]
    assert [each.message for each in graph.diagnostics] == [
        "the broken rule for web.App failed at line 3: ZeroDivisionError: division by zero"
    ]
