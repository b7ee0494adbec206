"""Settings structs whose tags name environment variables, and Viper's bindings."""

import re
from collections.abc import Iterator
from functools import partial

from codegraph.plugin import Expression, Framework, Use, under
from codegraph.plugin.findings import Claim, Effect
from codegraph_go.frameworks.names import tags, typed, versions

_ENV = versions("github.com/caarlos0/env", *range(6, 12))
_VIPER = versions("github.com/spf13/viper")


def _tagged(position: int, use: Use) -> Iterator[Claim]:
    for struct in use.argument(position).classes[:1]:
        yield from _variables(struct, "", ())


def _variables(struct: Expression, prefix: str, outer: tuple[str, ...]) -> Iterator[Claim]:
    for field in [struct.field(name) for name in struct.fields if struct.id not in outer]:
        own = tags(field)
        name, _, options = own.get("env", "").partition(",")
        if name and name != "-":
            yield Effect("env", (prefix + name,), of=field.id)
        elif field.type.is_class and not field.is_function:
            inner = (
                own.get("envPrefix") or own.get("env-prefix") or "".join(re.findall(r"prefix=(\w*)", options))
            )
            yield from _variables(field.type, prefix + inner, (*outer, struct.id))


def _prefixed(use: Use) -> Iterator[Claim]:
    """envconfig joins its prefix to each field's tag, or else to its name."""
    for struct in use.argument(1).classes[:1]:
        for field, name in [(struct.field(name), name) for name in struct.fields if name.isidentifier()]:
            own = tags(field)
            words = re.sub(r"(?<=[a-z\d])(?=[A-Z])", "_", name) if own.get("split_words") == "true" else name
            if not field.is_function and own.get("ignored") != "true":
                variable = "_".join(filter(None, (use.argument(0).text, own.get("envconfig") or words)))
                yield Effect("env", (variable.upper(),), of=field.id)


def _bound(use: Use) -> Iterator[Claim]:
    yield from [Effect("env", each.template) for each in use.arguments[1:]]


SETTINGS = Framework(
    "settings",
    "go",
    rules={
        **under(_ENV, {"Parse ParseWithOptions": partial(_tagged, 0)}),
        **under(
            ["github.com/ilyakaznacheev/cleanenv"],
            {"ReadEnv": partial(_tagged, 0), "ReadConfig": partial(_tagged, 1)},
        ),
        **under(["github.com/sethvargo/go-envconfig"], {"Process MustProcess": partial(_tagged, 1)}),
        **under(["github.com/kelseyhightower/envconfig"], {"Process MustProcess": _prefixed}),
        **under(_VIPER, {"BindEnv MustBindEnv Viper.BindEnv Viper.MustBindEnv": _bound}),
    },
    results=typed(_VIPER, {"New GetViper": "Viper"}),
)
