"""What libraries find by spelling or by subscript. Each is noted as a call, for frameworks' rules to see."""

from tree_sitter import Node

from codegraph.plugin import NOTED, NOTHING, Definition, Ref
from codegraph.plugin.terms import Call, Function, Literal, Member, Module, Name, Possibly, Type, Variable
from codegraph_python.frontend.lowering import Decorator, Lowering
from codegraph_python.frontend.strings import constant
from codegraph_python.modules import CONVENTIONS

_TASK_MAKERS = ("task", "shared_task")
_VERBS = ("get", "post", "put", "patch", "delete", "head", "options")
_FIRST_KEYS = frozenset({*_VERBS, "task", "schedule", "args", "kwargs"})


def note_environment(b: Lowering, container: Node, base: Ref, key: Ref) -> None:
    """Read `os.environ[key]` and `key in os.environ` as `os.environ.get(key)`."""
    if b.source.endswith(b"environ", 0, container.end_byte):
        b.site(NOTED, b.add(Call(b.add(Member(base, "get")), (key,))), container, "get")


def note_root_urls(b: Lowering, at: Node, value: Ref) -> None:
    """Read `ROOT_URLCONF = value`, with the `MIDDLEWARE` of the same settings."""
    middleware = b.add(Name(b.module_scope.ref, "MIDDLEWARE"))
    _note(b, "settings", {"ROOT_URLCONF": value, "MIDDLEWARE": middleware}, at)


def read_keys(b: Lowering, dictionary: Ref, keys: list[Node], values: list[Ref]) -> Ref:
    """Keys are dropped, but for those of a scheduled task and of a table from HTTP methods to names."""
    if not keys or constant(b, keys[0]) not in _FIRST_KEYS:
        return dictionary
    entries = {constant(b, key) or "": value for key, value in zip(keys, values, strict=True)}
    if "task" in entries and "schedule" in entries:
        _note(b, "schedule", {name: entries[name] for name in ("task", "schedule")}, keys[0])
    elif all(key in _VERBS and isinstance(b.terms[value], Literal) for key, value in entries.items()):
        members = b.members()
        for key, value in entries.items():
            members.bind(key, value)
        return b.behind(dictionary, b.declaration(Type("", members.ref)))
    return dictionary


def _note(b: Lowering, name: str, arguments: dict[str, Ref], at: Node) -> None:
    callee = b.add(Member(b.add(Module(CONVENTIONS)), name))
    b.site(NOTED, b.add(Call(callee, tuple(arguments.values()), tuple(arguments))), at, name)


def task_members(b: Lowering, definition: Definition, function: Ref, decorators: list[Decorator]) -> Ref:
    """The methods of a queue's task that lead to its function. Only `delay` takes the same arguments."""
    if not any(decorator.name in _TASK_MAKERS for decorator in decorators):
        return NOTHING
    members, bare = b.members(), b.add(Function(definition.id))
    for name in ("delay", "s", "si", "apply", "apply_async", "signature"):
        runs = b.add(Possibly(function if name == "delay" else bare))
        members.bind(name, b.add(Variable("", value=runs, static=True)))
    return b.declaration(Type("", members.ref))
