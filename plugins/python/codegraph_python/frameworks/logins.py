"""The user whom Flask-Login hands out. Only run time knows its class, so its members are found by name."""

from collections.abc import Iterator
from functools import partial

from codegraph.plugin import EdgeKind, Framework, Use
from codegraph.plugin.findings import ByName, Named

_SPACE = "current user"


def _user_class(use: Use) -> Iterator[Named]:
    yield from (Named(_SPACE, (name,), use.subject.field(name).id) for name in use.subject.fields)


def _member(kind: EdgeKind, use: Use) -> Iterator[ByName]:
    yield ByName(_SPACE, (use.method,), kind)


FLASK_LOGIN = Framework(
    "flask-login",
    "python",
    rules={
        "flask_login.current_user.*": partial(_member, EdgeKind.REFERENCES),
        "flask_login.current_user.*()": partial(_member, EdgeKind.CALLS),
    },
    subclasses={"flask_login.UserMixin": _user_class},
)
