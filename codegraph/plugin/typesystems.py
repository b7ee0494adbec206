"""The type systems that a language picks or extends in `Language.type_system`.

Importing this loads the resolver, which only workers need. So import it inside that method.
"""

from codegraph.resolve.engine.values import Fit
from codegraph.resolve.typesystems.base import TypeSystem
from codegraph.resolve.typesystems.gradual import Gradual
from codegraph.resolve.typesystems.nominal import Nominal
from codegraph.resolve.typesystems.reified import Reified
from codegraph.resolve.typesystems.traits import Traits

__all__ = ["Fit", "Gradual", "Nominal", "Reified", "Traits", "TypeSystem"]
