"""Vuex, whose actions and mutations are called by name: `dispatch("auth/login")`."""

import posixpath
from collections.abc import Iterator

from codegraph.plugin import EdgeKind, Expression, Framework, Use, under
from codegraph.plugin.findings import ByName, Claim, Named
from codegraph_javascript.frameworks.folders import depends_on
from codegraph_javascript.frameworks.reading import LANGUAGE

_KINDS = {"dispatch": "actions", "mapActions": "actions", "commit": "mutations", "mapMutations": "mutations"}


def _module(use: Use) -> Iterator[Claim]:
    """A module's namespace is taken to be the name of its file or of its folder."""
    if not (depends_on(use, "vuex") or depends_on(use, "nuxt")):
        return
    folder, stem = posixpath.split(posixpath.splitext(use.file)[0])
    exported = use.subject.field("default")
    options = made.argument(0) if (made := exported.made_by) else exported
    for kind in ("actions", "mutations"):
        holder = (exported or use.subject) if stem == kind else options.field(kind) or use.subject.field(kind)
        for name in holder.fields:
            if id := holder.field(name).datum(name).actor:
                names = (name, f"{stem}/{name}", f"{posixpath.basename(folder)}/{name}")
                yield from (Named(f"vuex {kind}", (each,), id) for each in names)


def _called(use: Use, name: Expression, namespace: str = "") -> Iterator[Claim]:
    if name.text:
        path = posixpath.join(namespace, name.text).split("/")
        space = f"vuex {_KINDS[use.callee.name]}"
        yield ByName(space, ("/".join(path[-2:]),), EdgeKind.CALLS, otherwise=(path[-1],))


def _dispatch(use: Use) -> Iterator[Claim]:
    yield from _called(use, use.argument(0))


def _mapped(use: Use) -> Iterator[Claim]:
    """The component is taken to call each method that it maps."""
    names, namespace = use.argument(-1), use.argument(-2).text or ""
    for name in [names.field(each) for each in names.fields] or names.items:
        yield from _called(use, name, namespace)


VUEX = Framework(
    "vuex",
    LANGUAGE,
    rules={
        **under(["vuex"], {"mapActions mapMutations": _mapped}),
        **under(["*"], {"dispatch commit": _dispatch}),
    },
    conventions={"**/{store,stores,vuex}/**/*.{js,ts}": _module, "*{store,Store}.{js,ts}": _module},
)
