"""Qualified names, for each major version of a module and each type that has a method; and struct tags."""

import re
from collections.abc import Iterable, Mapping

from codegraph.plugin import Expression, under

HTTP = "net/http"
VERBS = ("Get", "Head", "Post", "Put", "Patch", "Delete", "Connect", "Options", "Trace")


def versions(path: str, *majors: int) -> tuple[str, ...]:
    """A module's import paths: the plain one, and one for each later major version."""
    return (path, *[f"{path}/v{major}" for major in majors])


def typed(modules: Iterable[str], table: Mapping[str, str]) -> dict[str, str]:
    """A table of results, whose types lie in the module of the function."""
    return {name: f"{module}.{type}" for module in modules for name, type in under([module], table).items()}


def tags(field: Expression) -> dict[str, str]:
    """The parts of a struct field's tag, by key."""
    return dict(
        re.findall(r'([\w-]+):"([^"]*)"', " ".join([tag.callee.text or "" for tag in field.decorators]))
    )


GIN_PATHS = versions("github.com/gin-gonic/gin")
ECHO_PATHS = versions("github.com/labstack/echo", 4, 5)
CHI_PATHS = versions("github.com/go-chi/chi", 5)
GORILLA_PATHS = versions("github.com/gorilla/mux")
FIBER_PATHS = versions("github.com/gofiber/fiber", 2, 3)
