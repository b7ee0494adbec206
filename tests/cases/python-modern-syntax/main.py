lazy from parts import Gear


class Crate[T: Gear = Gear, *Ts = *tuple[int], **P = [int]]:
    item: T


def spin[T = Gear](crate: Crate[Gear]):
    crate.item.turn()  # calls: parts.py::Gear.turn; never: main.py::turn
    print(f"{Gear().turn()!r:>{10}} {"nested"}")  # calls: parts.py::Gear.turn
    print(t"{Gear().turn()}")  # calls: parts.py::Gear.turn


def dedented(gear: Gear):
    if gear:
        total = (1 +  # a comment
    gear.turn())  # calls: parts.py::Gear.turn
        return turn()  # calls: main.py::turn


def turn(): ...
