from collections.abc import Callable
from typing import Protocol


class Handler(Protocol):
    def __call__(self) -> None: ...


class Visitor:
    def handler(self, kind: str) -> Handler:
        return getattr(self, f"visit_{kind}")

    def visit(self, kind: str) -> None:
        handle = self.handler(kind)
        handle()  # possible: results.py::Printer.visit_name; never: results.py::Printer.leave_name


class Printer(Visitor):
    def visit_name(self) -> None: ...

    def leave_name(self) -> None: ...


def first() -> None: ...


def second() -> None: ...


def same(function: Callable[[], None]) -> Callable[[], None]:
    return function


def chosen() -> Callable[[], None]:
    return first


chosen()()  # possible: results.py::first; never: results.py::second
same(second)
same(first)()  # never: results.py::second
