"""The standard library: the environment, shells, files, and what makes a value safe."""

from collections.abc import Iterator

from codegraph.plugin import Framework, Sink, Use, under
from codegraph.plugin.findings import REQUIRED, Effect
from codegraph_python.frameworks.reading import is_true
from codegraph_python.frameworks.texts import TEXTS


def _variable(use: Use) -> Iterator[Effect]:
    if name := use.argument(0, "key", "var", "option", "name"):
        yield Effect("env", name.template)


def _needed_variable(use: Use) -> Iterator[Effect]:
    """A read that fails if the variable is not set, unless it is given a default."""
    for effect in _variable(use):
        yield effect if use.argument(1, "default") else Effect("env", effect.text, (REQUIRED,))


def _has_shell(use: Use) -> bool:
    return is_true(use.argument(None, "shell"))


_TYPED_READS = dict.fromkeys(("str", "bool", "int", "float", "list", "json", "url", "path"), _needed_variable)
_READS = {
    **dict.fromkeys(("os.getenv", "os._Environ.get"), _variable),
    **dict.fromkeys(("os._Environ.__getitem__", "decouple.config"), _needed_variable),
    **under(["environ.Env", "environs.Env"], _TYPED_READS),
}
_SHELLS = ("os.system", "os.popen", "subprocess.getoutput", "subprocess.getstatusoutput")
_PROCESSES = ("run", "call", "check_call", "check_output", "Popen")
_ON_PATHS = {
    "builtins": ("open",),
    "io": ("open",),
    "os": ("open", "remove", "unlink", "rmdir", "mkdir", "makedirs", "listdir", "scandir", "chmod"),
    "shutil": ("rmtree",),
}
_ON_TWO_PATHS = ("os.rename", "os.replace", "shutil.copy", "shutil.copy2", "shutil.copyfile", "shutil.move")
_PATH_METHODS = ("open", "read_text", "read_bytes", "write_text", "write_bytes", "unlink", "mkdir", "rmdir")

STANDARD = Framework(
    "python",
    "python",
    rules=_READS,
    texts=TEXTS,
    sources=dict.fromkeys(("os.environ", *_READS), "environment"),
    sinks={
        **dict.fromkeys((*_SHELLS, "asyncio.create_subprocess_shell"), (Sink("shell", 0, "cmd"),)),
        **{f"subprocess.{name}": [Sink("shell", 0, "args", _has_shell)] for name in _PROCESSES},
        **{
            f"{home}.{name}": [Sink("path", 0, "file")] for home, names in _ON_PATHS.items() for name in names
        },
        **dict.fromkeys(_ON_TWO_PATHS, (Sink("path", 0, "src"), Sink("path", 1, "dst"))),
        **{f"pathlib.Path.{name}": [Sink("path", None)] for name in _PATH_METHODS},
    },
    sanitisers=frozenset(
        {
            *(f"builtins.{name}" for name in ("int", "float", "bool", "len", "hash")),
            *(f"datetime.{name}" for name in ("date", "time", "datetime", "timedelta")),
            *(f"urllib.parse.{name}" for name in ("quote", "quote_plus", "urlencode")),
            *(f"hashlib.{name}" for name in ("md5", "sha1", "sha256", "sha512")),
            *("uuid.UUID", "decimal.Decimal", "enum.Enum", "enum.StrEnum", "enum.IntEnum"),
            *("shlex.quote", "shlex.join", "os.path.basename"),
        }
    ),
)
