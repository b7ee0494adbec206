"""What JavaScript and TypeScript add to gradual typing."""

from codegraph.plugin import terms
from codegraph.plugin.typesystems import Gradual
from codegraph_javascript import names


class JavaScriptTypes(Gradual):
    """Calls ignore surplus arguments, and every interface is structural."""

    def takes_surplus_arguments(self, function: terms.Function) -> bool:
        return True

    def shows(self, member: terms.Function | terms.Variable, *, on_class: bool) -> bool:
        return member.static == on_class

    def fallback_member(self, name: str) -> str:
        # An index signature, or a computed key.
        return names.ANY

    def is_open(self, interface: terms.Type) -> bool:
        return True
