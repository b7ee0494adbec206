"""The template that code renders: with Flask, Django, Starlette or Jinja itself."""

from collections.abc import Iterator

from codegraph.plugin import Framework, Use, named
from codegraph.plugin.findings import Effect
from codegraph_python.frameworks import views

_KEYWORDS = ("template_name", "template_name_or_list", "template", "name")


def _render(use: Use) -> Iterator[Effect]:
    """The name may follow the request, and may be a list to choose from."""
    position = int(use.name in _AFTER_REQUEST or (use.name in _RESPONSES and not use.argument(0).is_text))
    for name in use.argument(position, *_KEYWORDS).items:
        yield from (Effect("template", text) for text in name.templates)


def _view(use: Use) -> Iterator[Effect]:
    """A method that the view inherits has the class as its handler."""
    view = use.subject
    if name := view.field("template_name").text:
        handlers = [view, view.field("get"), view.field("post")]
        yield from (
            Effect("template", (name,), of=each.id) for each in handlers if each.id.startswith(view.id)
        )


_AFTER_REQUEST = ("django.shortcuts.render", "django.template.response.TemplateResponse")
_RESPONSES = named(["fastapi.templating", "starlette.templating"], "Jinja2Templates.TemplateResponse")
_NAME_FIRST = (
    *named(["flask", "flask.templating", "quart"], "render_template", "stream_template"),
    *named(["django.template.loader"], "render_to_string", "get_template", "select_template"),
    *named(["jinja2.Environment", "flask.Flask.jinja_env"], "get_template", "select_template"),
)

TEMPLATES = Framework(
    "templates",
    "python",
    rules=dict.fromkeys((*_AFTER_REQUEST, *_RESPONSES, *_NAME_FIRST), _render),
    subclasses=dict.fromkeys([name for name in views.BASES if name.startswith("django.")], _view),
)
