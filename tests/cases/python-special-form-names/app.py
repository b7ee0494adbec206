import compat
import rules
from compat import Callable, Type


def own(rule: rules.Optional, other: rules.Required):
    rule.explain()  # calls: rules.py::Optional.explain
    other.explain()  # calls: rules.py::Required.explain


def exported(rule: compat.Optional[rules.Required], make: Callable[[], rules.Optional], made: Type[rules.Required]):
    rule.explain()  # calls: rules.py::Required.explain; never: rules.py::Optional.explain
    make().explain()  # calls: rules.py::Optional.explain
    made().explain()  # calls: rules.py::Required.explain
