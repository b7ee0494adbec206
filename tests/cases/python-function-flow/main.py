from functools import partial

HOOKS = []


def add(): ...
def remove(): ...
def audit(): ...


ACTIONS = {"add": add, "remove": remove}  # references: main.py::add


class Mailer:
    def send(self): ...


class Printer:
    def send(self): ...


class Desk:
    def __init__(self, outlet):
        self.outlet = outlet

    def close(self):
        self.outlet.send()  # possible: main.py::Mailer.send; never: main.py::Printer.send


def run(name, callback):
    ACTIONS[name]()  # possible: main.py::add; possible: main.py::remove
    callback()  # possible: main.py::audit
    for hook in HOOKS:
        hook()  # possible: main.py::remove
    partial(add, 1)()  # possible: main.py::add
    getattr(Mailer(), "send")()  # possible: main.py::Mailer.send


HOOKS.append(remove)
run("add", callback=audit)
Desk(Mailer())
