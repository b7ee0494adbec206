from abc import ABC, abstractmethod
from typing import Protocol

from twisted.internet import protocol


class Sink(Protocol):
    def write(self, text): ...
    def flush(self): ...


class File:
    def write(self, text): ...
    def flush(self): ...


class Pen:
    def write(self, text): ...


class Job(ABC):
    @abstractmethod
    def run(self): ...


class Backup(Job):  # extends: main.py::Job
    def run(self): ...  # overrides: main.py::Job.run


class Echo(protocol.Protocol):
    def reply(self):
        self.transport.write("")  # external: twisted.internet.protocol.Protocol.transport.write


def use(sink: Sink, job: Job):
    sink.write("")  # calls: main.py::Sink.write; possible: main.py::File.write; never: main.py::Pen.write
    job.run()  # calls: main.py::Job.run; possible: main.py::Backup.run
    job.stop()  # unresolved: stop
