import functools


def logged(function):
    @functools.wraps(function)  # external: functools.wraps
    def wrapper(*args):
        return function(*args)  # possible: main.py::load

    return wrapper


def retried(times):
    def decorate(function):
        return function

    return decorate


class Page:
    def save(self): ...


@logged  # calls: main.py::logged
@retried(3)  # calls: main.py::retried; possible: main.py::retried.decorate
def load() -> Page: ...


def save(): ...


save = logged(save)


def run():
    load().save()  # calls: main.py::load; calls: main.py::Page.save; never: main.py::save
    save()  # calls: main.py::save; never: main.py::Page.save
