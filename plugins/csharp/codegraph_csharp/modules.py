"""Where the name of a namespace leads: to the repository's files, to a stub, or outside."""

from codegraph.plugin import File, Layout, Location, Outside, Package, plain
from codegraph_csharp.names import STUBS, type_name

OWN = "+"
"""Starts a specifier for the repository's own part of a namespace, which may be empty."""

RELATIVE = "?"
"""Starts a specifier for a namespace that a relative name may mean. It leads nowhere if there is none."""

ENCLOSING = "*"
"""Starts a specifier for a namespace as the code inside it sees it: with the namespaces that it holds."""

# Projects add their own types to these, so their having some does not make the namespace theirs.
_PLATFORM = ("System.", "Microsoft.AspNetCore.", "Microsoft.EntityFrameworkCore.", "Microsoft.Extensions.")


def halves(namespace: str) -> tuple[str, ...]:
    """The specifiers that together give what `using` a namespace imports."""
    return (OWN + namespace, namespace) if _is_platform(namespace) else (namespace,)


def locate(specifier: str, layout: Layout) -> Location | None:
    """The repository's namespace of that name, or else its stub, or else something outside."""
    name = specifier.lstrip(OWN + RELATIVE + ENCLOSING)
    if specifier.startswith((OWN, ENCLOSING)):
        return Package(name, with_subpackages=specifier.startswith(ENCLOSING))
    if specifier.startswith(RELATIVE):
        return Package(name) if layout.has_package(name) else None
    if not _is_platform(name) and layout.has_package(name):
        return Package(name)
    return _stub(name, layout) or Outside(name)


def locate_inside(module: File | Package, name: str, layout: Layout) -> Location | None:
    """The namespace that a dotted name goes on to."""
    if name not in (plain(name), type_name(plain(name))):
        return None
    outer = module.name if isinstance(module, Package) else module.path[len(STUBS) + 1 : -len(".cs")]
    inner = f"{outer}.{plain(name)}".lstrip(".")
    if layout.has_package(inner):
        return (_is_platform(inner) and _stub(inner, layout)) or Package(inner)
    is_outside = isinstance(module, Package) and (_is_platform(outer) or outer == "Microsoft")
    return _stub(inner, layout) or (Outside(inner) if is_outside else None)


def _stub(namespace: str, layout: Layout) -> File | None:
    return File(path) if layout.has_file(path := f"{STUBS}/{namespace}.cs") else None


def _is_platform(namespace: str) -> bool:
    return f"{namespace}.".startswith(_PLATFORM)
