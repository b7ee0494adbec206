import importlib

try:
    from store import Store
except ImportError:
    Store = None

current = None


def load(): ...


def connect():
    global current
    current = Store()  # writes: main.py::current; calls: store.py::Store


class Cache:
    def load(self):
        load()  # calls: main.py::load; never: main.py::Cache.load
        current.load()  # calls: store.py::Store.load; references: main.py::current
        type(self).hits = 1  # writes: main.py::Cache.hits

    hits = 0
    again = lambda self: self.load()  # calls: main.py::Cache.load


def shadowed(load):
    load()  # never: main.py::load


def closure():
    def inner():
        return later.load()  # calls: store.py::Store.load

    later = Store()
    inner()  # calls: main.py::closure.inner
    Cache().again()  # calls: main.py::Cache.again
    importlib.import_module("store").load()  # imports: store.py; calls: store.py::load; never: main.py::load
