from typing import overload


class Text:
    def show(self): ...


class Number:
    def show(self): ...


@overload
def parse(value: str) -> Text: ...
@overload
def parse(value: int) -> Number: ...
def parse(value): ...


def run():
    parse("a").show()  # calls: main.py::parse; calls: main.py::Text.show; never: main.py::Number.show
    parse(1).show()  # calls: main.py::Number.show; never: main.py::Text.show
