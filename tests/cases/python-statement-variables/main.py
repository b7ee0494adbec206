import asyncio
from contextlib import asynccontextmanager, contextmanager


class Row:
    def close(self): ...


class Cursor:
    def close(self): ...

    def __enter__(self):
        return self

    def __iter__(self):
        yield Row()


class Fault(Exception):
    def close(self): ...


@contextmanager
def opened():
    yield Cursor()


@asynccontextmanager
async def pooled():
    yield Cursor()


async def fetch():
    return Row(), Cursor()


async def stream():
    yield Row()


def read(by_name: dict[str, Row]):
    with Cursor() as cursor, opened() as other:
        other.close()  # calls: main.py::Cursor.close; never: main.py::Row.close
        for number, row in enumerate(cursor):
            row.close()  # calls: main.py::Row.close; never: main.py::Cursor.close
    [row.close() for _, row in by_name.items()]  # calls: main.py::Row.close
    head, *rest = list(cursor)
    rest[0].close()  # calls: main.py::Row.close
    if found := by_name.get("a"):
        found.close()  # calls: main.py::Row.close
    try:
        cursor = Row()
        cursor.close()  # calls: main.py::Row.close; never: main.py::Cursor.close
    except Fault as fault:
        fault.close()  # calls: main.py::Fault.close; never: main.py::Row.close


async def read_later():
    row, cursor = await fetch()
    cursor.close()  # calls: main.py::Cursor.close; never: main.py::Row.close
    (await asyncio.create_task(fetch()))[0].close()  # calls: main.py::Row.close; never: main.py::Cursor.close
    async with pooled() as shared:
        shared.close()  # calls: main.py::Cursor.close
    async for item in stream():
        item.close()  # calls: main.py::Row.close
