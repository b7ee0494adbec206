import settings


class Rows:
    def __next__(self): ...


class Money:
    def __add__(self, other): ...
    def __rmul__(self, other): ...
    def __eq__(self, other): ...
    def __len__(self): ...
    def __repr__(self): ...
    def __contains__(self, item): ...
    def __delitem__(self, key): ...
    def __iter__(self):
        return Rows()


class Euro(Money):
    def __add__(self, other): ...
    def __neg__(self): ...


class Session:
    async def __aenter__(self): ...
    async def __aexit__(self, *_): ...


async def operators(money: Money):
    money += 1  # possible: main.py::Money.__add__; possible: main.py::Euro.__add__; never: main.py::Money.__add__
    2 * money  # possible: main.py::Money.__rmul__
    -money  # possible: main.py::Euro.__neg__
    0 != money  # possible: main.py::Money.__eq__
    1 not in money  # possible: main.py::Money.__contains__
    del money[0]  # possible: main.py::Money.__delitem__
    f"{money}"  # possible: main.py::Money.__repr__
    [each for each in money]  # possible: main.py::Money.__iter__; possible: main.py::Rows.__next__
    if not money:  # possible: main.py::Money.__len__
        async with Session():  # possible: main.py::Session.__aenter__; possible: main.py::Session.__aexit__
            pass


def untyped(value):
    return len(value)  # possible: main.py::Money.__len__


untyped(Money())


class Column:
    def __get__(self, instance, owner): ...
    def __set__(self, instance, value): ...


class Model:
    name = Column()
    made_by = Rows

    def __new__(cls): ...
    def __init__(self): ...
    def __init_subclass__(cls): ...

    def make(self):
        self.made_by()  # calls: main.py::Rows; possible: main.py::Session

    @classmethod
    def create(cls):
        cls()  # possible: main.py::User.__init__


class User(Model):  # possible: main.py::Model.__init_subclass__
    made_by = Session

    def __init__(self): ...


def attributes():
    user = User()
    user.name  # possible: main.py::Column.__get__
    user.name = ""  # possible: main.py::Column.__set__
    settings.timeout  # possible: settings.py::__getattr__; references: settings.py::Settings.timeout


def rank(row): ...


def callbacks(rows):
    sorted(rows, key=rank)  # possible: main.py::rank
    map(User, rows)  # possible: main.py::User


class Visitor:
    def visit(self, node):
        method = getattr(self, f"visit_{node.kind}", None)
        method(node)  # possible: main.py::Printer.visit_leaf
        getattr(self, "%s_done" % node.kind)()  # possible: main.py::Printer.leaf_done
        globals()["call" + node.kind]()  # possible: main.py::callbacks


class Printer(Visitor):
    def visit_leaf(self, node): ...
    def leaf_done(self): ...
