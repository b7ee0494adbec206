"""Exports as files, in UTF-8. A write that fails leaves the file that was there."""

import shutil
import uuid
from collections.abc import Collection

from codegraph.analysis import arguments
from codegraph.errors import ExportError, InvalidArgument
from codegraph.present import present

FORMS = {
    ".csv": "csv",
    ".dot": "dot",
    ".graphml": "graphml",
    ".json": "json",
    ".mmd": "mermaid",
    ".svg": "svg",
}


def export(answer: object, path: object) -> None:
    """Write an answer in the format that the path's suffix names."""
    write(path, present(form_of(path, ["json"] if isinstance(answer, list) else ["json", "csv"]), answer))


def form_of(path: object, unfit: Collection[str] = ()) -> str:
    """The form that a path's suffix names."""
    suffix = arguments.path("path", path).suffix.lower()
    forms = {suffix: form for suffix, form in FORMS.items() if form not in unfit}
    if suffix not in forms:
        raise InvalidArgument(f"path must end in one of {', '.join(forms)}, not {suffix!r}")
    return forms[suffix]


def write(path: object, text: str) -> None:
    """Replace the file in one step, keeping its permissions."""
    file = arguments.path("path", path).resolve()
    draft = file.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        with draft.open("xb") as output:
            if file.is_file():
                shutil.copymode(file, draft)
            output.write(text.encode())
        draft.replace(file)
    except OSError as error:
        raise ExportError(f"Cannot write {file}: {error.strerror}.") from error
    finally:
        if draft.exists():
            draft.unlink()
