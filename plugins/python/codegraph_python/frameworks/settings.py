"""pydantic's settings classes. Each field reads an environment variable."""

from collections.abc import Iterator

from codegraph.plugin import Expression, Framework, Use
from codegraph.plugin.findings import REQUIRED, Effect, Passed
from codegraph_python.frameworks.reading import is_true


def _settings(use: Use) -> Iterator[Effect]:
    settings = use.subject
    prefix = _option(settings, "env_prefix").text or ""
    for name in dict.fromkeys(settings.fields):
        field = settings.field(name)
        is_definition = field.id and (field.is_function or field.is_class) and field.name == name
        if name.startswith(("_", "<")) or name == "model_config" or is_definition or not field.id:
            continue
        made = field.made_by
        described = made if made and made.callee.name == "Field" else None
        has_default = described.argument(0, "default", "default_factory") if described else _has_value(field)
        for variable in _aliases(described) or [prefix + name]:
            text = variable if is_true(_option(settings, "case_sensitive")) else variable.upper()
            yield Effect("env", (text,), () if has_default else (REQUIRED,), of=field.id)


def _has_value(field: Expression) -> bool:
    """A field with no value stands for whatever is stored in it."""
    return field.template != (Passed(field.id, 0),)


def _aliases(field: Use | None) -> list[str]:
    given = field and (field.argument(None, "validation_alias") or field.argument(None, "alias", "env"))
    if not given:
        return []
    choices = given.made_by
    return [each.text for each in (choices.arguments if choices else given.items) if each.text]


def _option(settings: Expression, name: str) -> Expression:
    """From `model_config`, the class's keywords or version 1's inner `Config`, here or in a base."""
    config = settings.field("model_config")
    made = config.made_by
    own = (made and made.argument(None, name)) or config.field(name) or settings.field(f"<{name}>")
    inherited = (found for base in settings.bases if (found := _option(base, name)))
    return own or settings.field("Config").field(name) or next(inherited, own)


_BASES = ("pydantic_settings.BaseSettings", "pydantic.BaseSettings", "pydantic.v1.BaseSettings")

PYDANTIC_SETTINGS = Framework("pydantic-settings", "python", subclasses=dict.fromkeys(_BASES, _settings))
