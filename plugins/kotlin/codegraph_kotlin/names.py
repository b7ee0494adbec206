"""The names that the JVM gives a property's accessors. The namespaces of terms are Java's."""


def getter_name(name: str) -> str:
    """`getName` for `name`, and `isOpen` for `isOpen`."""
    return name if _is_predicate(name) else f"get{name[:1].upper()}{name[1:]}"


def setter_name(name: str) -> str:
    """`setName` for `name`, and `setOpen` for `isOpen`."""
    return f"set{name[2:]}" if _is_predicate(name) else f"set{name[:1].upper()}{name[1:]}"


def _is_predicate(name: str) -> bool:
    return name.startswith("is") and len(name) > 2 and not name[2].islower()
