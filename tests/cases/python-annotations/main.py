from __future__ import annotations

import typing as t
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Annotated, NewType, Optional, cast

if TYPE_CHECKING:
    from animals import Cat, Dog

Pets = list["Dog"]
MaybeCat = Optional["Cat"]
Puppy = NewType("Puppy", Dog)
type Kennel[K] = Mapping[K, Dog]


def quoted(dog: "Dog", cats: "t.List[Cat]"):  # references: animals.py::Dog; references: animals.py::Cat
    dog.speak()  # calls: animals.py::Dog.speak; never: animals.py::Cat.speak
    cats[0].speak()  # calls: animals.py::Cat.speak; never: animals.py::Dog.speak


def aliased(pets: Pets, cat: MaybeCat, kennel: Kennel[str], puppy: Puppy):  # references: main.py::Pets
    pets.pop().speak()  # calls: animals.py::Dog.speak
    cat.speak()  # calls: animals.py::Cat.speak
    kennel["a"].speak()  # calls: animals.py::Dog.speak
    puppy.speak()  # calls: animals.py::Dog.speak


def wrapped(dog: Annotated[Dog | None, "doc"], kind: type[Cat], make: Callable[[], Dog], anything):
    dog.speak()  # calls: animals.py::Dog.speak
    kind().speak()  # calls: animals.py::Cat; calls: animals.py::Cat.speak
    make().speak()  # calls: animals.py::Dog.speak
    cast("Cat", anything).speak()  # calls: animals.py::Cat.speak
    anything.speak()  # unresolved: speak; never: animals.py::Cat.speak


def commented(dog, source):
    # type: (Dog, object) -> Cat
    dog.speak()  # calls: animals.py::Dog.speak; never: animals.py::Cat.speak
    cats = source.load()  # type: t.List[Cat]
    cats[0].speak()  # calls: animals.py::Cat.speak
    return source


commented(None, None).speak()  # calls: animals.py::Cat.speak


class Shelter:
    def list(self) -> None: ...

    def dogs(self) -> list[Dog]: ...

    def walk(self):
        self.dogs()[0].speak()  # calls: animals.py::Dog.speak

    def admit(self, dog: Dog) -> None: ...


class Annex(Shelter):
    def admit(self, dog):
        dog.speak()  # calls: animals.py::Dog.speak; never: animals.py::Cat.speak


class Clinic:
    def visit(self) -> Visit: ...

    class Visit:
        def speak(self): ...


Clinic().visit().speak()  # calls: main.py::Clinic.Visit.speak; never: animals.py::Dog.speak
