"""Where PHP differs from other gradually typed languages."""

from codegraph.plugin import plain, terms
from codegraph.plugin.typesystems import Fit, Gradual
from codegraph_php.names import NUMBER, STRING, method_name


class PhpTypes(Gradual):
    """A missing method or property runs a magic method, and surplus arguments are allowed."""

    read_interceptor = method_name("__get")
    binds_statics_late = has_mixins = True

    def conversion(self, source: str, target: str) -> Fit | None:
        # Without `strict_types`, scalars convert to each other, and an object may convert to a string.
        return Fit.MAYBE if target == STRING or {source, target} == {NUMBER, STRING} else None

    def takes_surplus_arguments(self, function: terms.Function) -> bool:
        return True

    def shows(self, member: terms.Function | terms.Variable, *, on_class: bool) -> bool:
        # Both are bound as `__call`.
        return not member.symbol.endswith(".__call" if on_class else ".__callStatic")

    def fallback_member(self, name: str) -> str:
        is_method = name == method_name(plain(name)) and not self.is_special(name)
        return method_name("__call") if is_method else ""

    def is_special(self, name: str) -> bool:
        return name.startswith("__")
