from functools import cached_property
from typing import Self, overload


class Engine:
    def start(self): ...


class Radio:
    def start(self): ...


class Fitted:
    def __get__(self, instance, owner) -> Radio: ...


class Car:
    spare = Fitted()

    @property
    def engine(self):
        return self._engine  # references: main.py::Car._engine

    @engine.setter
    def engine(self, engine: Engine):
        self._engine = engine  # writes: main.py::Car._engine

    @cached_property
    def radio(self) -> Radio: ...

    def _backup(self):
        return Engine()

    backup = property(_backup)


def drive(car: Car):
    car.engine = Engine()  # writes: main.py::Car.engine; possible: main.py::Car.engine#2
    car.radio.start()  # references: main.py::Car.radio; calls: main.py::Radio.start; never: main.py::Engine.start
    car.spare.start()  # calls: main.py::Radio.start
    car.backup.start()  # calls: main.py::Engine.start; never: main.py::Radio.start
    Car().engine.start()  # calls: main.py::Engine.start; never: main.py::Radio.start


class Option[T]:
    @overload
    def __get__(self, instance: None, owner) -> Radio: ...
    @overload
    def __get__(self, instance: "Van", owner) -> T: ...
    @overload
    def __get__(self, instance, owner) -> Self: ...


class Van:
    engine = Option[Engine]()


def deliver(van: Van):
    van.engine.start()  # calls: main.py::Engine.start; never: main.py::Radio.start
    Van.engine.start()  # calls: main.py::Radio.start; never: main.py::Engine.start
