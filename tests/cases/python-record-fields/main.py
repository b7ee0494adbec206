import enum
from collections import namedtuple
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import attrs


class Money:
    def format(self): ...


class Date:
    def format(self): ...


@dataclass
class Invoice:
    total: Money
    notify: Callable[[], None]
    dates: list[Date] = field(default_factory=list)


@attrs.define
class Receipt:
    paid: Date = attrs.field()


class Line(NamedTuple):
    price: Money
    due: Date


class Status(enum.Enum):
    OPEN = 1

    def format(self): ...


Pair = namedtuple("Pair", "price, due")


def email(): ...


def show(receipt: Receipt, line: Line):
    invoice = Invoice(Money(), email)  # calls: main.py::Invoice
    replace(invoice).total.format()  # calls: main.py::Money.format; never: main.py::Date.format
    invoice.dates[0].format()  # calls: main.py::Date.format; never: main.py::Money.format
    invoice.notify()  # possible: main.py::email
    receipt.paid.format()  # calls: main.py::Date.format
    line.price.format()  # calls: main.py::Money.format
    Status.OPEN.format()  # calls: main.py::Status.format; references: main.py::Status.OPEN
    _, due = line
    due.format()  # calls: main.py::Date.format; never: main.py::Money.format
    pair = Pair(Money(), due=Date())  # calls: main.py::Pair
    pair.due.format()  # references: main.py::Pair.due; possible: main.py::Date.format
