from typing import TypeVar

K = TypeVar("K")
V = TypeVar("V")


class Bolt:
    def turn(self): ...


class Nut:
    def turn(self): ...
    def mate(self) -> Bolt: ...
