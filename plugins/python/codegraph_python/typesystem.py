"""What Python adds to gradual typing."""

from codegraph.plugin import terms
from codegraph.plugin.typesystems import Gradual


class PythonTypes(Gradual):
    """A class attribute may be a descriptor, and an object may intercept the use of its attributes."""

    read_interceptor, write_interceptor = "__getattr__", "__setattr__"

    def is_special(self, name: str) -> bool:
        return name.startswith("__")

    def descriptor_getter(self, field: terms.Variable) -> str:
        return "__get__" if field.static else ""

    def descriptor_setter(self, field: terms.Variable) -> str:
        return "__set__" if field.static else ""
