"""What Python adds to gradual typing."""

from codegraph.plugin import terms
from codegraph.plugin.typesystems import Gradual


class PythonTypes(Gradual):
    """A class attribute may be a descriptor."""

    def descriptor_getter(self, field: terms.Variable) -> str:
        return "__get__" if field.static else ""
