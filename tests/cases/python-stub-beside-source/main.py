import speedups
from engine import build


def run():
    build().start()  # calls: engine.py::build; calls: engine.py::Engine.start; never: engine.pyi::Engine.start
    speedups.build()  # calls: speedups.pyi::build; never: engine.py::build
