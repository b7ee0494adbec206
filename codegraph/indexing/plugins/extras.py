"""Languages whose grammars are extras of the distribution that provides them."""

import importlib.metadata
import re
from collections.abc import Iterable

_NAME = re.compile(r"[\w.-]+")


def optional_requirements(provider: importlib.metadata.Distribution, names: Iterable[str]) -> tuple[str, ...]:
    """What the provider's extras require of these distributions, such as `tree-sitter-lua<0.6,>=0.5`."""
    wanted = set(map(_normalised, names))
    split = (line.partition(";") for line in provider.requires or ())
    optional = {requirement.strip() for requirement, _, marker in split if "extra" in marker}
    return tuple(sorted(each for each in optional if _normalised(_NAME.findall(each)[0]) in wanted))


def _normalised(name: str) -> str:
    return re.sub(r"[-_.]+", "-", name).lower()
