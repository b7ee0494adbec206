"""The optional libraries."""

import importlib
from typing import Any

from codegraph.errors import MissingExtra


def optional(module: str, purpose: str) -> Any:
    """An optional library's module. If it is there but broken, its own error is the one to see."""
    library = module.partition(".")[0]
    try:
        return importlib.import_module(module)
    except ModuleNotFoundError as error:
        if (error.name or "").partition(".")[0] != library:
            raise
        raise MissingExtra(f"{purpose} needs {library}. Install it with: pip install {library}") from None
