from typing import Generic, Self, TypeVar

from parts import Bolt, K, Nut, V

Q = TypeVar("Q", bound="Query")


class Table(dict[V, K], Generic[K, V]):
    def key(self) -> K: ...


class Box(Generic[V]):
    def __init__(self, item: V):
        self.item = item


class Bolts(Box[Bolt]): ...


def first[T](items: list[T]) -> T: ...


class Query:
    def where(self) -> Self: ...
    def limit(self: Q) -> Q: ...

    def order(self):
        return self

    @classmethod
    def all(cls):
        return cls()  # calls: main.py::Query

    def run(self): ...


class Report(Query):
    def run(self): ...


def use(table: Table[Nut, Bolt], bolts: Bolts, nuts: list[Nut]):
    table.key().turn()  # calls: parts.py::Nut.turn; never: parts.py::Bolt.turn
    Box(Nut()).item.turn()  # calls: parts.py::Nut.turn; never: parts.py::Bolt.turn
    bolts.item.turn()  # calls: parts.py::Bolt.turn; never: parts.py::Nut.turn
    first(nuts).turn()  # calls: parts.py::Nut.turn
    Report.all().where().limit().order().run()  # calls: main.py::Report.run; never: main.py::Query.run
    sorted(nuts, key=lambda nut: nut.turn())  # calls: parts.py::Nut.turn; never: parts.py::Bolt.turn
    for bolt in map(lambda nut: nut.mate(), nuts):  # calls: parts.py::Nut.mate
        bolt.turn()  # calls: parts.py::Bolt.turn; never: parts.py::Nut.turn
