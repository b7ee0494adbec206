"""Methods that run with no edge to show for it are never likely unused."""

import codegraph

SOURCE = """
from typing import Protocol
import plugins

class Listener(Protocol):
    def hear(self): ...
    def stop(self): ...
class Hearing:
    def hear(self): ...
class Ear(Hearing):
    def stop(self): ...
class Wall:
    def hear(self): ...
class Plugin:
    def on_start(self): ...
class Item:
    def weigh(self): ...

def tell(listener: Listener):
    listener.hear(), listener.stop()

tell(plugins.choose(
    [Ear(), Wall()]))
plugins.register(Plugin())
[].append(Item())
"""


def test_the_shape_of_an_interface_or_a_library_that_is_given_the_object_is_a_doubt():
    unused = codegraph.index_sources({"app.py": SOURCE}).unused(library=False)
    assert {hit.symbol.qualified_name for hit in unused if hit.grade == "likely"} == {
        "Wall.hear",
        "Item.weigh",
    }
