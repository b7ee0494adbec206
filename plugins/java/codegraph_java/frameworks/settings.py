"""Spring's settings files: the placeholders that they fill, and the variables that they name."""

import re
from collections.abc import Iterator, Mapping

from codegraph.plugin import MAX_PLACEHOLDER_DEPTH, Expression, Use, named
from codegraph.plugin.findings import REQUIRED, Claim, Effect, Passed, Template, merged
from codegraph_java.frameworks.projects import source_root, spring_framework

_SPRING = "org.springframework"
_FILES = "**/src/main/resources/**/{application,bootstrap}*"
_PLACEHOLDER = re.compile(r"\$\{([^${}:]*)(?::([^${}]*))?\}")
_UNKNOWN = re.compile(r"#\{[^{}]*\}|\0")
_FILLED_BY_BUILD = re.compile(r"@[\w.-]+@")
_STAND_IN = "\ufffc"
"""Marks unknown text while a file is parsed, since YAML refuses a null character."""
_NAMED = re.compile(r"\$\{([\w.-]+)")
_VARIABLE = re.compile(r"[A-Z][A-Z\d_]*")
_PROPERTY = re.compile(r"^[ \t]*([^#!\s=:][^\s=:]*)[ \t]*[=: \t][ \t]*(.*)", re.MULTILINE)


def properties(use: Use) -> dict[str, str]:
    """The settings of the use's project, under its active profiles, by `canonical` name."""
    files = {**use.read(f"{_FILES}.{{yml,yaml}}", _yaml), **use.read(f"{_FILES}.properties", _properties)}
    folder = re.escape(source_root(use.file).rpartition("src/")[0] + "src/main/resources/")
    documents = [
        (match[1] or each.get("spring.config.activate.onprofile") or each.get("spring.profiles"), each)
        for path in sorted(files, key=lambda path: ("/config/" in path, "/application" in path))
        if (match := re.fullmatch(rf"{folder}(?:config/)?[a-z]+(?:-([\w-]+))?\.\w+", path))
        for each in files[path]
    ]
    found = {key: value for profile, each in documents if not profile for key, value in each.items()}
    for active in _filled(found.get("spring.profiles.active", "default"), found).split(","):
        for profile, each in documents:
            found |= each if profile == active.strip() else {}
    return found


def configured(use: Use, text: Template) -> Template:
    """A text with each `${property:default}` filled in. An `#{expression}` is unknown."""
    pieces: list[str | Passed | None] = []
    for part in text:
        if isinstance(part, str) and ("{" in part or "\0" in part):
            literals = _UNKNOWN.split(_filled(part, properties(use) if "${" in part else {}))
            pieces += [each for literal in literals for each in (None, literal)][1:]
        else:
            pieces.append(part)
    return merged([piece for piece in pieces if piece != ""])


def setting(use: Use, *names: str) -> Template:
    """The value of the first of these properties that is set."""
    return configured(use, tuple(filter(None, [properties(use).get(canonical(name)) for name in names]))[:1])


def canonical(name: str) -> str:
    """Spring takes `context-path`, `contextPath` and `context_path` for one name."""
    return re.sub("[-_]", "", name).lower()


def _filled(text: str, known: Mapping[str, str]) -> str:
    for _ in range(MAX_PLACEHOLDER_DEPTH):
        text = _PLACEHOLDER.sub(lambda m: known.get(canonical(m[1]), "\0" if m[2] is None else m[2]), text)
    return _PLACEHOLDER.sub("\0", text)


def _built(text: str, unknown: str) -> str:
    """A file as the build hands it to Spring. Maven fills `@name@`, and Gradle unescapes `\\${name}`."""
    return _FILLED_BY_BUILD.sub(unknown, text).replace("\\${", "${")


def _properties(text: str) -> list[dict[str, str]]:
    joined = re.sub(r"\\\r?\n\s*", "", _built(text, "\0"))
    documents = re.split(r"^[#!]---\s*$", joined, flags=re.MULTILINE)
    return [{canonical(key): value.strip() for key, value in _PROPERTY.findall(each)} for each in documents]


def _yaml(text: str) -> list[dict[str, str]]:
    import yaml

    return [
        {key: value.replace(_STAND_IN, "\0") for key, value in _flattened("", document, set())}
        for document in yaml.load_all(_built(text, _STAND_IN), yaml.BaseLoader)
    ]


def _flattened(name: str, value: object, seen: set[int]) -> Iterator[tuple[str, str]]:
    """A mapping that an alias repeats is read once, since aliases can nest without bound."""
    if isinstance(value, dict) and id(value) not in seen:
        seen.add(id(value))
        for key, inner in value.items():
            yield from _flattened(f"{name}.{canonical(key)}" if name else canonical(key), inner, seen)
    elif isinstance(value, list | str):
        yield name, value if isinstance(value, str) else ",".join([v for v in value if isinstance(v, str)])


def _variables(use: Use, names: list[str]) -> list[str]:
    """The names in upper case among these, and among the placeholders in their values."""
    known = properties(use)
    for name in names:
        names += [each for each in _NAMED.findall(known.get(canonical(name), "")) if each not in names]
    return list(filter(_VARIABLE.fullmatch, names))


def _value(use: Use) -> Iterator[Claim]:
    text = use.argument(0, "value").text or ""
    for name in _variables(use, _NAMED.findall(text) if use.method == "Value" else [text]):
        yield Effect("env", (name,), (REQUIRED,) if f"${{{name}}}" in text else ())


def _typed(use: Use) -> Iterator[Claim]:
    """Each field of `@ConfigurationProperties("a.b")` can be set by a variable: `A_B_FIELD`."""
    subject, prefix = use.subject, use.argument(None, "value", "prefix").text
    yield from _bound(use, subject.type if subject.is_function else subject, prefix or "", ())


def _bound(use: Use, type: Expression, prefix: str, outer: tuple[str, ...]) -> Iterator[Claim]:
    for name in type.fields:
        field = type.field(name)
        if not (name.isidentifier() and name[0].islower() and field.id) or field.type.id in outer:
            continue
        key = f"{prefix}.{name}".lstrip(".")
        if field.type.is_class and not field.type.is_a("java.lang.Enum"):
            yield from _bound(use, field.type, key, (*outer, type.id))
        else:
            for variable in (canonical(key).replace(".", "_").upper(), *_variables(use, [key])):
                yield Effect("env", (variable,), of=field.id)


SETTINGS = spring_framework(
    rules={
        f"{_SPRING}.beans.factory.annotation.Value": _value,
        **dict.fromkeys(
            named([f"{_SPRING}.core.env.Environment"], "getProperty", "getRequiredProperty"), _value
        ),
        f"{_SPRING}.boot.context.properties.ConfigurationProperties": _typed,
    },
)
