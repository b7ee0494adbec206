"""What a dotted string names: the targets of patches, and what is imported by name."""

import re
from collections.abc import Iterator

from codegraph.plugin import Expression, Framework, Rule, Use, under
from codegraph.plugin.findings import DOTTED_NAMES, ById, ByName

_DOTTED = re.compile(r"\w+(?:[.:]\w+)+")


def named_along(use: Use, text: str | None) -> list[Expression]:
    """The definitions that `"package.module.Class.method"` goes through: the class, then the method."""
    names = re.split("[.:]", text) if text and _DOTTED.fullmatch(text) else []
    for length in range(len(names) - 1, 0, -1):
        if module := use.module(".".join(names[:length])):
            found = [module]
            for name in names[length:]:
                found.append(found[-1].field(name))
            return [each for each in found[1:] if each.id]
    return []


def _by_path(use: Use) -> Iterator[ById | ByName]:
    path = use.argument(0, "target", "dotted_path", "import_name", "app", "name")
    if path.text:
        yield from (ById(each.id) for each in named_along(use, path.text))
    else:
        yield ByName(DOTTED_NAMES, path.template)


def _by_attribute(use: Use) -> Iterator[ById | ByName]:
    """`patch.object(owner, "name")`. pytest's `setattr` takes that, or a path."""
    owner, name = use.argument(0, "target", "obj"), use.argument(1, "attribute", "name")
    if owner.is_text:
        yield from _by_path(use)
    elif name.text and (id := owner.field(name.text).id):
        yield ById(id)


_MOCKERS = ("pytest_mock.MockerFixture", "pytest_mock.plugin.MockerFixture")
_IMPORTERS = (
    *("pkgutil.resolve_name", "pydoc.locate", "django.utils.module_loading.import_string"),
    *("werkzeug.utils.import_string", "scrapy.utils.misc.load_object", "kombu.utils.symbol_by_name"),
    *("uvicorn.run", "uvicorn.Config", "flask.Flask.config.from_object", "flask.Config.from_object"),
    *("celery.Celery.config_from_object", "rq.Queue.enqueue"),
)
_RULES: dict[str, Rule] = {
    **under(
        ("unittest.mock", "mock", *_MOCKERS),
        {
            "patch": _by_path,
            "patch.dict": _by_path,
            "patch.multiple": _by_path,
            "patch.object": _by_attribute,
        },
    ),
    **under(_MOCKERS, {"spy": _by_attribute}),
    **under(
        ("pytest.MonkeyPatch", "_pytest.monkeypatch.MonkeyPatch"),
        {"setattr": _by_attribute, "delattr": _by_attribute},
    ),
    **dict.fromkeys(_IMPORTERS, _by_path),
}

DOTTED = Framework(
    "dotted names",
    "python",
    rules=_RULES,
    # A fixture of pytest or of its plugins is an outside function of `pytest`.
    results={"pytest.monkeypatch": "pytest.MonkeyPatch", "pytest.mocker": _MOCKERS[0]},
)
