"""Our routes for small applications, against each real framework's own table and the order that it runs."""

import json
import subprocess
import sys
import textwrap

import pytest

import codegraph

# Each function and class that serves a request says so, and each `truth.py` requests every route.
TRACE = """
    import functools
    ran = []
    def guard(view):
        @functools.wraps(view)
        def guarded(*args, **kwargs):
            ran.append("guard")
            return view(*args, **kwargs)
        return guarded
    def limit(times):
        def decorate(view):
            @functools.wraps(view)
            def limited(*args, **kwargs):
                ran.append("limit")
                return view(*args, **kwargs)
            return limited
        return decorate
    def say(name):
        ran.append(name)
        return name
"""

FLASK = {
    "shop/paths.py": 'API = "/api"\nVERSION = 2\nWRITING = ["POST", "PUT"]',
    "shop/items.py": """
        from flask import Blueprint
        from flask.views import MethodView, View
        from trail import guard, limit, say
        from .paths import WRITING
        items = Blueprint("items", __name__, url_prefix="/items")
        @items.before_request
        def stock(): say("stock")
        @items.before_app_request
        def user(): say("user")
        @items.route("/")
        @items.route("/all", methods=["GET"] + WRITING)
        def every(): return say("every")
        @limit(1)
        @items.delete("/<int:id>")
        @guard
        @limit(2)
        def remove(id): return say("remove")
        class Cart(MethodView):
            decorators = [guard, limit(3)]
            def get(self): return say("get")
            def post(self): return say("post")
        class Export(View):
            methods = ["PATCH"]
            def dispatch_request(self): return say("dispatch_request")
        items.add_url_rule("/cart", view_func=Cart.as_view("cart"))
        items.add_url_rule("/basket", view_func=guard(Cart.as_view("basket")), methods=["POST"])
        items.add_url_rule("/export", "export", Export.as_view("export"))
    """,
    "shop/__init__.py": """
        import flask as web
        from trail import say
        from . import paths
        from .items import items
        class Shop(web.Flask): ...
        def about(): return say("about")
        def add_health(app, name):
            @app.get("/%s/health" % name)
            def health(): return say("health")
        def create():
            app: web.Flask = Shop(__name__, static_folder=None)
            @app.before_request
            def begin(): say("begin")
            api = web.Blueprint("api", __name__, url_prefix="/unused")
            @api.before_request
            def token(): say("token")
            api.register_blueprint(items)
            app.register_blueprint(api, url_prefix=f"{paths.API}/v{paths.VERSION}")
            app.register_blueprint(items, url_prefix="/old", name="old")
            app.route("/about")(about)
            for page in ["terms", "privacy"]:
                app.add_url_rule("/{}.html".format(page), page, about)
            add_health(app, "ops")
            return app
    """,
    "truth.py": """
        from shop import create
        from trail import ran
        app = create()
        def table():
            for rule in app.url_map.iter_rules():
                for method in rule.methods - {"HEAD", "OPTIONS"}:
                    ran.clear()
                    app.test_client().open(rule.rule.replace("<int:id>", "1"), method=method)
                    yield method, rule.rule, list(ran)
    """,
}

FASTAPI = {
    "shop/needs.py": """
        from typing import Annotated
        from fastapi import Depends
        from trail import say
        def session():
            yield say("session")
        async def user(db=Depends(session)): return say("user")
        def audit(): say("audit")
        def tenant(): say("tenant")
        def staff(who: Annotated[str, Depends(user)]): say("staff")
        class Page:
            def __init__(self, db=Depends(session)): say("Page")
        User = Annotated[str, Depends(user)]
    """,
    "shop/items.py": """
        from fastapi import APIRouter, Depends, Security
        from trail import guard, say
        from .needs import Page, User, audit, session, staff
        router = APIRouter(prefix="/items", dependencies=[Depends(audit)])
        @router.get("")
        def every(page: Page = Depends()): say("every")
        @router.post("/{id}/", dependencies=[Security(staff)])
        async def change(id: int, who: User, db=Depends(session)): say("change")
        @router.api_route("/bulk", methods=["PUT", "PATCH"])
        @guard
        def bulk(who: User): say("bulk")
        def purge(): say("purge")
        router.add_api_route("/purge", purge, methods=["DELETE"])
    """,
    "shop/main.py": """
        import fastapi
        from fastapi import Depends
        from trail import say
        from . import items, needs
        class Timing:
            def __init__(self, app): self.app = app
            async def __call__(self, *message):
                say("Timing")
                await self.app(*message)
        def attach(parent, prefix):
            parent.include_router(items.router, prefix=prefix, dependencies=[Depends(needs.session)])
        app = fastapi.FastAPI(openapi_url=None, dependencies=[Depends(needs.tenant)])
        app.add_middleware(Timing)
        @app.middleware("http")
        async def log(request, following):
            say("log")
            return await following(request)
        api = fastapi.APIRouter(prefix="/api")
        attach(api, "/v1")
        app.include_router(api)
        admin = fastapi.FastAPI(openapi_url=None)
        @admin.get("/")
        def dashboard(): say("dashboard")
        app.mount("/admin", admin)
    """,
    "truth.py": """
        from fastapi.openapi.utils import get_openapi
        from fastapi.testclient import TestClient
        from starlette.routing import Mount
        from shop.main import app
        from trail import ran
        def table(inner=app, prefix=""):
            for path, methods in get_openapi(title="t", version="1", routes=inner.routes)["paths"].items():
                for method in map(str.upper, methods):
                    ran.clear()
                    TestClient(app).request(method, prefix + path.format(id=1))
                    yield method, prefix + path, list(ran)
            for route in inner.routes:
                if isinstance(route, Mount):
                    yield from table(route.app, prefix + route.path)
    """,
}

DJANGO = {
    "settings.py": """
        SECRET_KEY, ALLOWED_HOSTS = "x", ["*"]
        ROOT_URLCONF = "shop.urls"
        MIDDLEWARE = ["shop.views.outer"]
        MIDDLEWARE += ["shop.views.inner"]
        REST_FRAMEWORK = {"UNAUTHENTICATED_USER": None, "DEFAULT_AUTHENTICATION_CLASSES": []}
    """,
    "shop/views.py": """
        from django.http import HttpResponse
        from django.utils.decorators import method_decorator
        from django.views import View
        from django.views.decorators.http import require_http_methods, require_POST
        from trail import guard, limit, say
        def outer(following): return lambda request: say("outer") and following(request)
        def inner(following): return lambda request: say("inner") and following(request)
        @guard
        @require_POST
        def pay(request, **given): return HttpResponse(say("pay"))
        @require_http_methods(["GET", "PUT"])
        def archive(request, **given): return HttpResponse(say("archive"))
        def home(request): return HttpResponse(say("home"))
        class Base(View):
            def get(self, request, **given): return HttpResponse(say("get"))
        @method_decorator(guard, name="dispatch")
        class Order(Base):
            @method_decorator(limit(1))
            def delete(self, request, **given): return HttpResponse(say("delete"))
    """,
    "shop/api.py": """
        from rest_framework import mixins, permissions, routers, viewsets
        from rest_framework.decorators import action, api_view, permission_classes
        from rest_framework.response import Response
        from trail import say
        class Staff(permissions.BasePermission):
            def has_permission(self, request, view): return say("Staff")
        class Items(mixins.DestroyModelMixin, viewsets.GenericViewSet):
            lookup_field = "slug"
            permission_classes = [Staff]
            def get_object(self): return say("Items")
            def perform_destroy(self, item): ...
            def list(self, request): return Response(say("list"))
            @action(detail=True, methods=["post"], url_path="set-price", permission_classes=[])
            def price(self, request, slug): return Response(say("price"))
            @action(detail=False)
            def recent(self, request): return Response(say("recent"))
        @api_view(["POST"])
        @permission_classes([Staff])
        def ping(request): return Response(say("ping"))
        router = routers.SimpleRouter()
        router.register(r"items", Items, basename="item")
        bare = routers.SimpleRouter(trailing_slash=False)
        bare.register("bare", Items, basename="bare")
    """,
    "shop/orders.py": r"""
        from django.urls import path, re_path
        from . import views
        from trail import limit
        app_name = "orders"
        urlpatterns = [path("<int:pk>/", views.Order.as_view())]
        urlpatterns.append(re_path(r"^archive/(?P<year>[0-9]{4})\.csv$", limit(2)(views.archive)))
    """,
    "shop/urls.py": """
        from django.urls import include, path
        from . import api, views
        paying = [path("pay/", views.pay)]
        urlpatterns = [
            path("", views.home),
            path("orders/", include("shop.orders")),
            path("api/", include([path("ping/", api.ping), *api.router.urls])),
            path("list/", api.Items.as_view({"get": "list"})),
        ] + api.bare.urls
        urlpatterns += [path("cart/<slug:cart>/", include((paying, "cart")))]
    """,
    "truth.py": r"""
        import os, re, django
        os.environ["DJANGO_SETTINGS_MODULE"] = "settings"
        django.setup()
        from django.contrib.admindocs.views import extract_views_from_urlpatterns, simplify_regex
        from django.test import Client
        from shop.urls import urlpatterns
        from trail import ran
        def table():
            for _, pattern, *_ in extract_views_from_urlpatterns(urlpatterns):
                path, served = simplify_regex(pattern).replace("\\", ""), []
                for method in ("GET", "POST", "PUT", "PATCH", "DELETE"):
                    ran.clear()
                    url = re.sub("<.*?>", "2024", path)
                    if Client().generic(method, url, HTTP_ACCEPT="application/json").status_code < 300:
                        served.append((method, path, list(ran)))
                yield from [("ANY", *served[0][1:])] if len(served) == 5 else served
    """,
}


def dedented(sources):
    return {path: textwrap.dedent(text) for path, text in sources.items()}


def routes(sources):
    graph = codegraph.index_sources(dedented(sources))
    assert not graph.diagnostics
    return graph.routes()


def listed(source):
    return [(route.name, route.handler.qualified_name) for route in routes({"app.py": source})]


@pytest.mark.parametrize(
    ("name", "sources", "count"), [("flask", FLASK, 22), ("fastapi", FASTAPI, 6), ("django", DJANGO, 16)]
)
def test_routes_and_their_middleware_are_the_real_frameworks(tmp_path, name, sources, count):
    sources = {"shop/__init__.py": "", "trail.py": TRACE, **sources}
    for path, text in dedented(sources).items():
        (tmp_path / path).parent.mkdir(exist_ok=True)
        (tmp_path / path).write_text(text)
    script = "import json, truth; print(json.dumps(sorted(truth.table())))"
    real = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True)
    assert real.returncode == 0, real.stderr
    ours = routes(sources)
    table = [[r.method, r.path, [each.name for each in (*r.middleware, r.handler)]] for r in ours]
    assert sorted(table) == json.loads(real.stdout)
    assert len(table) == count
    assert {(route.framework, route.confidence) for route in ours} == {(name, "exact")}


@pytest.mark.parametrize(
    "decoy",
    [
        """
        import flask
        class Flask:
            def route(self, rule): ...
        flask.Flask(__name__)
        app = Flask()
        @app.route("/a")
        def a(): ...
        def plug(app):
            @app.get("/b")
            def b(): ...
        plug(app)
        """,
        """
        import fastapi
        from cachelib import APIRouter
        fastapi.FastAPI()
        router = APIRouter()
        @router.get("/a")
        def a(): ...
        {"/b": a}.get("/b", a)
        """,
        """
        import django.urls
        from django.contrib import admin
        def path(route, view): ...
        def a(request): ...
        class Thing: ...
        urlpatterns = [path("a/", a)]
        admin.site.register("things", Thing)
        def plug(router): router.register("things", Thing)
        """,
    ],
    ids=["flask", "fastapi", "django"],
)
def test_a_decoy_gives_no_route(decoy):
    assert listed(decoy) == []


def test_what_is_not_known_is_shown_as_unknown():
    found = routes(
        {
            "app.py": """
                import os
                from django.contrib import admin
                from django.urls import include, path
                from flask import Blueprint
                lone = Blueprint("lone", __name__, url_prefix=os.environ["PREFIX"])
                lone.add_url_rule("/a", view_func=lambda: "a")
                urlpatterns = [path("admin/", admin.site.urls), path("auth/", include("allauth.urls"))]
                """
        }
    )
    assert {(route.name, route.handler.qualified_name, route.confidence) for route in found} == {
        ("GET /{?}/a", "<GET /a>", "possible"),
        ("ANY /admin/{?}", "django.contrib.admin.site.urls", "possible"),
        ("ANY /auth/{?}", "allauth.urls", "possible"),
    }


def test_methods_that_a_view_inherits_from_the_framework_have_the_class_as_handler():
    source = """
        from django.urls import path
        from django.views.generic import DeleteView
        from rest_framework import generics
        class Remove(DeleteView):
            http_method_names = ["get", "post"]
            def post(self, request): ...
        class Items(generics.ListCreateAPIView): ...
        urlpatterns = [path("items/", Items.as_view()), path("remove/", Remove.as_view())]
    """
    assert listed(source) == [
        ("GET /items/", "Items"),
        ("POST /items/", "Items"),
        ("GET /remove/", "Remove"),
        ("POST /remove/", "Remove.post"),
    ]


@pytest.mark.parametrize(
    ("regex", "path"),
    [
        (r"^$", "/"),
        (r"^a/(\d+)/(?P<rest>.*)$", "/a/<var>/<path:rest>"),
        (r"^page(?:-(?P<n>\d+))?/?$", "/page-<n>/"),
        (r"^(?P<kind>(?:a|b))/(?P<slug>[^/]+)/robots.txt\Z", "/<kind>/<slug>/robots.txt"),
        (r"^v\d+/(?:x|y)/.+", "/v<var>/<var>/<path:var>"),
        (r"^a/(?P<open>[", "/a/<open>"),
    ],
)
def test_a_regular_expression_becomes_a_path(regex, path):
    source = f"from django.urls import re_path\ndef view(request): ...\nre_path(r'{regex}', view)"
    assert listed(source) == [(f"ANY {path}", "view")]


@pytest.mark.parametrize(
    "sources",
    [
        {
            "app.py": """
                from flask import Flask
                app = Flask(__name__)
                @app.post("/users/<int:id>")
                def change(id): ...
                """,
            "tests/conftest.py": """
                import pytest
                from app import app
                @pytest.fixture
                def client():
                    with app.test_client() as client:
                        yield client
                """,
            "tests/test_app.py": """
                def test_change(client): client.post("/users/7")
                def test_other(client): client.get("/users/7")
                """,
        },
        {
            "app.py": """
                from fastapi import FastAPI
                app = FastAPI()
                @app.post("/users/{id}")
                def change(id): ...
                """,
            "tests/test_app.py": """
                from fastapi.testclient import TestClient
                from app import app
                def test_change(id): TestClient(app).request("POST", f"/users/{id}")
                def test_other(): TestClient(app).post("/users")
                """,
        },
        {
            "app.py": """
                from django.urls import path
                def change(request, id): ...
                urlpatterns = [path("users/<int:id>/", change)]
                """,
            "tests/test_app.py": """
                from django.test import TestCase
                class Users(TestCase):
                    def test_change(self): self.client.post("/users/%d/" % 7)
                    def test_other(self): self.client.post("/users/new/")
                """,
        },
    ],
    ids=["flask", "fastapi", "django"],
)
def test_a_test_client_reaches_the_handler(sources):
    graph = codegraph.index_sources(dedented(sources))
    assert [hit.symbol.name for hit in graph.tests("change")] == ["test_change"]
