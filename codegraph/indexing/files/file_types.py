"""The files in which a name can be mentioned though no plugin reads them, known by their extension or name.

Prose, data and lock files are not among them. Nor is `.env`, which holds secrets and names no code.
"""

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from codegraph.ids import is_stub
from codegraph.indexing.plugins.languages import Languages, extension_of


def _extensions(names: str) -> frozenset[str]:
    return frozenset(f".{name}" for name in names.split())


_CODE = _extensions(
    """ada adb apex asm astro bash bat c cbl cc cjs clj cljc cljs cls cmd cob coffee cpp cr cs cshtml
    cts cu cxx d dart el elm erl ex exs f f90 f95 fish fs fsx gd gjs gleam go gradle groovy gts h hh
    hpp hrl hs hx hxx ino ipynb java jl js jsx kt kts lisp lua m marko mdx mjs ml mli mm mojo mts nim
    pas php pl pm ps1 psm1 purs pxd py pyx qml r rake razor rb re res rkt rs sc scala scm sh sol
    svelte swift tcl ts tsx v vala vb vue zig zsh"""
)
"""Source code. It counts as unread where no installed plugin takes it."""

_TEMPLATES = _extensions(
    """aspx eex ejs erb ftl ftlh gohtml gotmpl gsp haml handlebars hbs heex htm html j2 jade jinja
    jinja2 jsp jspx jte liquid mako mjml mustache njk peb pt pug slim templ tera tmpl tpl twig vm xaml
    xhtml xsl xslt"""
)
_CONFIGURATION = _extensions(
    """bazel bzl cfg cmake conf config cron dockerfile factories feature fxml gql graphql graphqls hcl
    imports ini json json5 jsonc jsonnet mk plist prisma properties proto robot service sql tf thrift
    toml xml yaml yml zcml"""
)
_SEARCHED = _CODE | _TEMPLATES | _CONFIGURATION
_BY_NAME = re.compile(
    r"/(?:(?:Dockerfile|Containerfile|Jenkinsfile|Makefile|Procfile|[Jj]ustfile|crontab|BUILD)"
    r"|META-INF/services/[^/]+|Dockerfile\.\w+|(?:templates|jinja2)/.+\.txt)$"
)
_LOCK_OR_BUNDLE = re.compile(r"(?:[-.]lock|shrinkwrap|\.min)\.\w+$")
_OUR_OWN = re.compile(
    rb"""\{\s*(?:"format":\ ?"codegraph                    # an export, or a baseline
    | "format":\ ?1,\s*"notes" | "(\w+)":\ \{"id":"\1","symbol":)  # notes
    | <!doctype\ html>\s*<html\ lang="en">\s*<meta\ charset="utf-8">  # a saved explorer
      (?:\s*<meta\ [^>]*>)*\s*<title>codegraph</title>""",
    re.VERBOSE,
)


def can_mention(path: str, languages: Languages) -> bool:
    """Whether a file is code, a template or configuration."""
    extension = extension_of(path)
    if extension in _SEARCHED or extension in languages.installs:
        return not _LOCK_OR_BUNDLE.search(path)
    return bool(_BY_NAME.search(f"/{path}"))


def is_our_own(data: bytes) -> bool:
    """Whether codegraph wrote a file. Its names are about the code, and nothing runs by them."""
    return bool(_OUR_OWN.match(data))


class Unread(NamedTuple):
    """By extension: how many files there are, with the commonest first, and what to install to read them."""

    counts: dict[str, int]
    installs: dict[str, tuple[str, ...]]


def count_unread(paths: Iterable[str], languages: Languages) -> Unread:
    """The source files that no plugin takes, as a source or a manifest."""
    known = _CODE.union(languages.installs)
    code = (path for path in paths if extension_of(path) in known and not is_stub(path))
    unread = Counter(
        extension_of(path) for path in code if not (languages.of_source(path) or languages.of_manifest(path))
    )
    counts = dict(sorted(unread.items(), key=lambda each: (-each[1], each[0])))
    return Unread(counts, {each: languages.installs[each] for each in counts if each in languages.installs})
