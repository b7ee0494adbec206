"""Public git repositories at pinned commits, cloned once into the cache of corpora."""

import subprocess
from pathlib import Path

from corpus import CACHE

REPOSITORIES = {
    "flask": ("pallets/flask", "2ac89889"),
    "gin": ("gin-gonic/gin", "dcaa4296"),
    "chi": ("go-chi/chi", "735ae2b8"),
    "jsoup": ("jhy/jsoup", "46b62086"),
    "zustand": ("pmndrs/zustand", "f094eebe"),
    "petclinic": ("spring-projects/spring-petclinic", "edf4db28a"),
    "fullstack": ("fastapi/full-stack-fastapi-template", "68adb40d"),
    "memos": ("usememos/memos", "76a762924"),
}


def git(folder: Path, *arguments: str) -> str:
    identity = ["-c", "user.name=benchmark", "-c", "user.email=benchmark@example.invalid"]
    done = subprocess.run(["git", *identity, *arguments], cwd=folder, check=True, capture_output=True)
    return done.stdout.decode()


def clone(name: str) -> Path:
    """The shared clone, which nothing may change."""
    (project, commit), folder = REPOSITORIES[name], CACHE / "git" / name
    if not folder.exists():
        folder.parent.mkdir(parents=True, exist_ok=True)
        git(folder.parent, "clone", "-q", "--no-checkout", f"https://github.com/{project}", name)
        git(folder, "checkout", "-q", commit)
    return folder


def working_copy(name: str, scratch: Path) -> Path:
    """A checkout of the pinned commit, to change."""
    git(scratch, "clone", "-q", "--shared", "--no-checkout", str(clone(name)), name)
    git(scratch / name, "checkout", "-q", REPOSITORIES[name][1])
    return scratch / name
