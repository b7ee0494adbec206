"""Tables through Python's ORMs, typed settings and templates."""

import pytest

import codegraph
from codegraph.tools import Toolbox


def uses(graph):
    """Each table's model, with the names of its readers and of its writers."""
    return {
        table.name: (
            table.model and table.model.name,
            " ".join(sorted(each.name for each in table.readers)),
            " ".join(sorted(each.name for each in table.writers)),
        )
        for table in graph.tables()
    }


def callers(graph, name):
    return {hit.symbol.name for hit in graph.callers(name)}


def test_sqlalchemy(build):
    graph = build(
        models_py="""
            import sqlalchemy as sa
            from sqlalchemy.orm import DeclarativeBase, Mapped, declarative_base, relationship
            class Base(DeclarativeBase): ...
            class Stamped(Base):
                __abstract__ = True
            class Team(Stamped):
                __tablename__ = "teams"
                def greet(self): ...
            class User(Base):
                __tablename__ = "people"
                name: Mapped[str]
                team: Mapped["Team"] = relationship()
                def greet(self): ...
            class Old(declarative_base()):
                __tablename__ = "old_rows"
            tags = sa.Table("tag_links", Base.metadata)
            """,
        app_py="""
            import sqlalchemy as sa
            from fastapi import FastAPI
            from sqlalchemy.ext.asyncio import AsyncSession
            from sqlalchemy.orm import Session
            from models import Old, Team, User, tags
            app = FastAPI()
            def legacy(db: Session): db.query(User).filter_by(id=1).first().greet()
            async def modern(db: AsyncSession):
                (await db.execute(sa.select(User).where(User.name == "a"))).scalar_one().team.greet()
            def count(db): db.query(sa.func.count(Team.id))
            def purge(db: Session): db.query(Old).filter(Old.id > 1).delete()
            def link(db: Session): db.execute(tags.insert())
            def decoy(seen: set, cache): seen.add(User()); cache.get("people")
            @app.post("/users")
            def create(db: Session): db.add(User())
            @app.put("/users")
            def rename(db: Session): db.get(User, 1).name = "b"
            @app.get("/teams")
            def teams(db: Session): db.execute(sa.text("INSERT INTO audit SELECT * FROM teams"))
            """,
    )
    assert uses(graph) == {
        "audit": (None, "", "teams"),
        "old_rows": ("Old", "", "purge"),
        "people": ("User", "legacy modern rename", "create rename"),
        "tag_links": ("tags", "", "link"),
        "teams": ("Team", "count team teams", ""),
    }
    assert (callers(graph, "User.greet"), callers(graph, "Team.greet")) == ({"legacy"}, {"modern"})
    assert [route.name for route in graph.endpoint("people").writing_routes] == ["POST /users", "PUT /users"]
    assert [route.name for route in graph.routes(path="audit")] == ["GET /teams"]
    text = Toolbox(graph).call("trace", {"name": "people"}).text
    assert "Routes that write it: 2 of 2" in text


def test_a_generic_repository_touches_only_the_table_of_the_object_at_hand(build):
    graph = build(
        app_py="""
            from flask import Flask
            from flask_sqlalchemy import SQLAlchemy
            app, db = Flask(__name__), SQLAlchemy()
            class BlogPost(db.Model):
                id = db.Column(primary_key=True)
            class Draft(BlogPost): ...
            class HTTPLog(db.Model): ...
            class Repository:
                def __init__(self, model): self.model = model
                def _query(self): return db.session.query(self.model)
                def all(self): return self._query().all()
            class Logs(Repository):
                def __init__(self): super().__init__(HTTPLog)
            class Repositories:
                @property
                def posts(self) -> Repository: return Repository(BlogPost)
            @app.get("/posts")
            def posts(): Repositories().posts.all()
            @app.get("/logs")
            def logs(): Logs().all()
            @app.get("/drafts")
            def drafts(): Draft.query.filter_by(id=1).first()
            """
    )
    assert {route.path: graph.endpoint(route).tables for route in graph.routes()} == {
        "/drafts": ("blog_post",),
        "/logs": ("http_log",),
        "/posts": ("blog_post",),
    }


def test_sqlmodel(build):
    graph = build(
        app_py="""
            from sqlmodel import Session, SQLModel, select
            class HeroBase(SQLModel): ...
            class Hero(HeroBase, table=True):
                def fly(self): ...
            def first(db: Session): db.exec(select(Hero)).first().fly()
            def create(db: Session, given: HeroBase): db.add(Hero.model_validate(given))
            """
    )
    assert uses(graph) == {"hero": ("Hero", "first", "create")}
    assert callers(graph, "fly") == {"first"}


def test_django(build):
    graph = build(
        {
            "shop/apps.py": """
                from django.apps import AppConfig
                class Config(AppConfig):
                    label = "store"
                """,
            "shop/models/orders.py": """
                from django.db import models
                class Recent(models.Manager):
                    def today(self): return self.filter(day=0)
                class Base(models.Model):
                    class Meta:
                        abstract = True
                class Order(Base):
                    recent = Recent()
                    def total(self): ...
                class Line(Base):
                    order = models.ForeignKey(Order, related_name="lines")
                    class Meta:
                        db_table = "order_lines"
                class Rush(Order):
                    class Meta:
                        proxy = True
                """,
            "shop/views.py": """
                from django.contrib.auth.models import User
                from django.shortcuts import get_object_or_404, render
                from django.urls import path
                from django.views.generic import ListView
                from .models.orders import Line, Order, Rush
                def show(request): render(request, "order.html", get_object_or_404(Line).order.total())
                def latest(): Order.recent.today().first().total()
                def listed(): return Order.recent.today()
                def clear(): Line.objects.filter(id=1).delete()
                def add(order: Order): order.lines.create()
                def rush(): Rush().save()
                def staff(): User.objects.filter(is_staff=True)
                class Orders(ListView):
                    model, template_name = Order, "orders.html"
                urlpatterns = [path("show/", show), path("orders/", Orders.as_view())]
                """,
        }
    )
    assert uses(graph) == {
        "auth_user": (None, "staff", ""),
        "order_lines": ("Line", "show", "add clear"),
        "store_order": ("Order", "Orders latest listed order", "rush"),
    }
    assert callers(graph, "total") == {"show", "latest"}
    rendered = {
        route.path: [each.text for each in graph.endpoint(route).templates] for route in graph.routes()
    }
    assert rendered == {"/orders/": ["orders.html"], "/show/": ["order.html"]}


def test_a_settings_field_is_a_variable_of_the_routes_that_read_it(build):
    graph = build(
        app_py="""
            from flask import Flask, render_template
            from pydantic import Field
            from pydantic_settings import BaseSettings, SettingsConfigDict
            class Settings(BaseSettings):
                model_config = SettingsConfigDict(env_prefix="shop_")
                secret: str
                debug: bool = False
                token: str = Field("", validation_alias="api_token")
                def describe(self): ...
            app, settings = Flask(__name__), Settings()
            @app.get("/")
            def home(): return render_template("home.html", key=settings.secret)
            """
    )
    assert [(each.text, each.line, each.verb) for each in graph.effects("env")] == [
        ("SHOP_SECRET", 6, "REQUIRED"),
        ("SHOP_DEBUG", 7, ""),
        ("API_TOKEN", 8, ""),
    ]
    report = graph.endpoint("GET /")
    assert (report.variables, [each.text for each in report.templates]) == (("SHOP_SECRET",), ["home.html"])


@pytest.mark.parametrize("name", ["nothing", "table nothing"])
def test_an_unknown_table_is_an_error(build, name):
    with pytest.raises(codegraph.RouteNotFound, match="tables"):
        build(app_py="").endpoint(name)
