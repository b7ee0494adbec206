"""What a framework runs for a route although no call in the repository names it."""

from textwrap import dedent

import pytest

import codegraph

DJANGO = {
    "settings.py": "ROOT_URLCONF = 'shop.urls'\nINSTALLED_APPS = ['django.contrib.auth']",
    "shop/__init__.py": "",
    "shop/models.py": """
        from django.db import models
        from trees import Node, TreeManager
        class Order(models.Model): ...
        class Audit(models.Model): ...
        class Line(models.Model): ...
        class Shelf(Node):
            name = models.CharField()
            objects = TreeManager()
        class Plain(Node):
            objects = TreeManager()
    """,
    "shop/urls.py": """
        from django.contrib.auth import authenticate, get_user_model
        from django.urls import path
        from rest_framework import permissions, routers, serializers, viewsets
        from .models import Audit, Line, Order, Plain, Shelf
        class OrderSerializer(serializers.ModelSerializer):
            class Meta:
                model = Order
            def create(self, data): Line.objects.create()
            def validate_shelf(self, name): Shelf.objects.get(name=name)
        class OnShelf(permissions.BasePermission):
            def has_permission(self, request, view): Shelf.objects.exists()
        class Lines(viewsets.ViewSet):
            permission_classes = [OnShelf]
            def list(self, request): ...
        class Orders(viewsets.ModelViewSet):
            serializer_class = OrderSerializer
            def perform_destroy(self, order): Audit.objects.create()
        def login(request): authenticate(request)
        def leave(request): get_user_model().objects.filter().delete()
        def tidy(request):
            Shelf.objects.filter().delete()
            Plain.objects.all()
        def rename(request): request.user.save()
        def check(request): OrderSerializer(data=request.POST).is_valid()
        router = routers.SimpleRouter()
        router.register("orders", Orders)
        router.register("lines", Lines)
        urlpatterns = [path("login", login), path("leave", leave), path("tidy", tidy), path("check", check)]
        urlpatterns += [path("rename", rename), *router.urls]
    """,
    "site.py": """
        from flask_login import UserMixin, current_user
        class Member(UserMixin):
            def follow(self): ...
        class Robot:
            def follow(self): ...
        def click(): current_user.follow()
    """,
}
SCRIPTS = {
    "nest.ts": """
        import { Controller, Get, Module, Post, UseGuards, VersioningType } from "@nestjs/common";
        import { NestFactory } from "@nestjs/core";
        import { AuthGuard, PassportStrategy } from "@nestjs/passport";
        import { Strategy } from "passport-local";
        import { Strategy as Jwt } from "passport-jwt";
        class Password extends PassportStrategy(Strategy) { validate() { process.env.PASSWORD; } }
        class Token extends PassportStrategy(Jwt) { validate() { process.env.TOKEN; } }
        class LocalGuard extends AuthGuard("local") {}
        @Controller("auth") class Auth { @UseGuards(LocalGuard) @Post("login") login() {} }
        @UseGuards(AuthGuard("jwt")) @Controller({ path: "me", version: "2" }) class Me { @Get() show() {} }
        @Module({ controllers: [Auth, Me] }) class App {}
        async function start(languages: string[]) {
            const reader = await NestFactory.create(App);
            await reader.close();
            const app = await NestFactory.create(App);
            app.enableVersioning({ type: VersioningType.URI, defaultVersion: "1" });
            app.setGlobalPrefix("api", { exclude: languages.map((each) => `/${each}{/*rest}`) });
        }
    """,
    "page.tsx": """
        import useSWR from "swr";
        import { signIn } from "next-auth/react";
        import Credentials from "next-auth/providers/credentials";
        export const providers = [Credentials({ async authorize() {} })];
        export function Profile() { useSWR("/api/v2/me"); useSWR("theme"); }
        export function Form() { signIn("credentials"); }
    """,
}
JAVA = {
    "desk/Desk.java": """
        package desk;
        import org.aspectj.lang.annotation.*;
        import org.springframework.web.bind.annotation.*;
        @interface Staff {}
        @interface Logged {}
        @Aspect class Checks {
            @Pointcut("@annotation(desk.Staff)") void staff() {}
            @Before("staff()") void check() { System.getenv("STAFF"); }
            @After("@annotation(entry)") void log(Logged entry) { System.getenv("LOG"); }
        }
        @RestController class Desk {
            @Staff @GetMapping("/till") void till() {}
            @Logged @GetMapping("/door") void door() {}
        }
    """,
    "Login.java": """
        import org.springframework.security.authentication.AuthenticationManager;
        import org.springframework.security.core.userdetails.UserDetailsService;
        class Users implements UserDetailsService {
            public Object loadUserByUsername(String name) { return System.getenv("USERS"); }
        }
        class Login {
            void login(AuthenticationManager manager, java.util.Timer timer) {
                manager.authenticate(null);
                timer.schedule(new java.util.TimerTask() {
                    @Override public void run() { System.getenv("AUDIT"); }
                }, 0);
            }
        }
    """,
}
GO = {
    "go.mod": "module shop",
    "main.go": """
        package main
        import ("github.com/gin-gonic/gin"; "gorm.io/gorm")
        type Export struct{ TableName string }
        var db *gorm.DB
        func list(c *gin.Context) { db.Find(&Export{}) }
        func guard(c *gin.Context) {}
        func register(e *gin.Engine) { e.GET("/exports", list) }
        func Plugin(e *gin.Engine) { register(e) }
        func Forgotten(g *gin.RouterGroup) { g.GET("/forgotten", list) }
        func main() { e := gin.New(); e.Use(guard); register(e) }
    """,
}


@pytest.fixture(scope="module")
def graph():
    files = DJANGO | SCRIPTS | JAVA | GO
    graph = codegraph.index_sources({path: dedent(text) for path, text in files.items()})
    assert list(graph.diagnostics) == []
    return graph


@pytest.mark.parametrize(
    ("request_line", "statements"),
    [
        ("GET /orders/", {"SELECT shop_order"}),
        ("POST /orders/", {"INSERT shop_order", "INSERT shop_line", "SELECT shop_shelf"}),
        ("PUT /orders/1/", {"SELECT shop_order", "UPDATE shop_order", "SELECT shop_shelf"}),
        ("DELETE /orders/1/", {"SELECT shop_order", "DELETE shop_order", "INSERT shop_audit"}),
        ("GET /lines/", {"SELECT shop_shelf"}),
        ("POST /login", {"SELECT auth_user"}),
        ("POST /rename", {"UPDATE auth_user"}),
        ("POST /leave", {"DELETE auth_user"}),
        ("POST /tidy", {"DELETE shop_shelf"}),
        ("POST /check", {"SELECT shop_shelf"}),
        ("GET /exports", {"SELECT exports"}),
    ],
)
def test_each_route_has_its_own_queries(graph, request_line, statements):
    assert {f"{each.verb} {each.tables[0]}" for each in graph.endpoint(request_line).queries} == statements


def test_a_generic_view_writes_only_for_the_methods_that_do(graph):
    (table,) = graph.tables("shop_order")
    assert {route.method for route in table.writing_routes} == {"POST", "PUT", "PATCH", "DELETE"}
    assert [each.name for each in graph.endpoint("DELETE /orders/1/").hooks] == ["perform_destroy"]
    assert [route.name for route in graph.impact("perform_destroy").routes] == ["DELETE /orders/<pk>/"]


def test_the_current_user_has_the_user_class(graph):
    assert [hit.symbol.name for hit in graph.callers("Member.follow")] == ["click"]
    assert graph.callers("Robot.follow") == []


def test_a_guard_runs_the_strategy_that_it_names(graph):
    assert [route.name for route in graph.routes(framework="nestjs")] == [
        "POST /api/v1/auth/login",
        "GET /api/v2/me",
    ]
    assert graph.endpoint("POST /api/v1/auth/login").variables == ("PASSWORD",)
    assert graph.endpoint("GET /api/v2/me").variables == ("TOKEN",)
    assert [hit.symbol.name for hit in graph.callers("authorize")] == ["Form"]


def test_a_key_that_is_a_path_is_a_request(graph):
    assert [each.text for each in graph.effects("request", of="Profile")] == ["/api/v2/me"]


def test_a_login_runs_its_provider_and_its_anonymous_task(graph):
    assert {each.text for each in graph.effects("env", of="Login.login")} == {"USERS", "AUDIT"}


def test_an_annotation_runs_its_aspect_and_can_be_a_guard(graph):
    assert [graph.endpoint(f"GET /{path}").variables for path in ("till", "door")] == [("STAFF",), ("LOG",)]
    assert [route.path for route in graph.routes(framework="spring", without="Staff")] == ["/door"]
    assert "right name" in graph.routes(framework="spring", without="Login.login").remarks[0]


def test_a_router_that_nobody_passes_may_have_guards(graph):
    found = [(r.path, len(r.middleware), r.incomplete) for r in graph.routes(framework="gin")]
    assert found == [("/exports", 1, False), ("/forgotten", 0, True)]
