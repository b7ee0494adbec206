"""Finds an installed package without running any of it."""

import importlib.metadata
import importlib.util
import re
from pathlib import Path


def find_installed(name: str) -> tuple[Path, list[str]] | None:
    """An import root, and the entries below it that make up a package, a module or a distribution."""
    first, *rest = name.split(".")
    found = _located(first, rest)
    if not found:
        owners = importlib.metadata.packages_distributions()
        tops = [top for top, names in sorted(owners.items()) if _normal(name) in map(_normal, names)]
        found = [each for top in tops for each in _located(top, [])]
    return (found[0][0], [entry for root, entry in found if root == found[0][0]]) if found else None


def _located(top: str, rest: list[str]) -> list[tuple[Path, str]]:
    """`find_spec` imports the parents of a dotted name, so it is asked for the top one only."""
    try:
        spec = importlib.util.find_spec(top) if all(map(str.isidentifier, [top, *rest])) else None
    except (ImportError, ValueError):
        return []
    homes = [*(spec.submodule_search_locations or [spec.origin or ""])] if spec else []
    return [
        (home.parent, path.relative_to(home.parent).as_posix())
        for home in map(Path, homes)
        if home.is_absolute()
        for path in (home.joinpath(*rest), home.joinpath(*rest).with_suffix(".py"))
        if path.is_dir() or (path.suffix == ".py" and path.is_file())
    ]


def _normal(distribution: str) -> str:
    return re.sub(r"[-_.]+", "-", distribution).lower()
