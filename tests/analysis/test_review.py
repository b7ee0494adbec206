import pytest

import codegraph

LIB = """
    def keep():
        return 1

    def scale(x):
        return x * 2

    def old_name(text):
        return text.strip()

    class Store:
        def save(self):
            return keep()

        def load(self): ...
"""
APP = """
    from lib import Store, old_name as clean, scale

    def main():
        clean("a")
        scale(1)
        Store().load()
        never_defined()
"""
TESTS = "from lib import Store, scale\ndef test_save(): Store().save()\ndef test_scale(): scale(2)\n"


@pytest.fixture
def project(repo):
    return repo.write({"lib.py": LIB, "app.py": APP, "test_lib.py": TESTS}).commit()


def sites(hits):
    return [(hit.file, hit.line, hit.reason) for hit in hits]


def test_moving_lines_changes_nothing(project):
    review = project.write({"lib.py": LIB.replace("\n\n", "\n\n\n"), "app.py": APP.replace("\n\n", "\n\n\n")})
    review = review.index().review()
    assert review.files == ("app.py", "lib.py")
    assert review.added == review.removed == review.modified == review.broken == review.tests == []


def test_an_edit_gives_its_impact_and_tests_and_leaves_the_checkout_alone(project, names):
    graph = project.index()
    project.write({"lib.py": LIB.replace("return 1", "return 2"), "new.py": "def fresh(): ...\n"})
    project.git("add", "lib.py")
    status = project.git("status", "--porcelain")
    review = graph.review()
    assert (review.base, review.head) == (project.git("rev-parse", "HEAD"), None)
    assert (names(review.modified), names(review.added)) == (["keep"], ["new", "fresh"])
    assert names(review.impact) == ["Store.save", "test_save"]
    assert names(review.tests) == ["test_save"]
    assert names(review.api_changes) == ["fresh"]
    assert review.broken == review.signature_changes == []
    assert project.git("status", "--porcelain") == status


def test_a_rename_breaks_the_uses_that_were_left_behind(project):
    review = project.write({"lib.py": LIB.replace("old_name", "new_name")}).index().review()
    assert [(c.before.name, c.after.name) for c in review.renamed] == [("old_name", "new_name")]
    assert review.added == review.removed == review.modified == review.signature_changes == []
    assert review.api_changes == review.renamed
    assert [(h.file, h.line, h.chain[0].target) for h in review.broken] == [
        ("app.py", 1, "lib.py::old_name"),
        ("app.py", 4, "lib.py::old_name"),
    ]


def test_a_complete_rename_breaks_nothing(project):
    files = {"lib.py": LIB, "app.py": APP, "test_lib.py": TESTS}
    review = (
        project.write({name: text.replace("Store", "Vault") for name, text in files.items()}).index().review()
    )
    assert [change.symbol.name for change in review.renamed] == ["Vault"]
    assert review.broken == review.removed == []


def test_a_removed_method_and_a_new_parameter(project, names):
    lib = LIB.replace("def load(self): ...", "").replace("scale(x)", "scale(x, by)")
    app = APP.replace("def main():", "def main():\n        print()")
    review = project.write({"lib.py": lib, "app.py": app}).index().review()
    assert names(review.removed) == ["Store.load"]
    assert [(c.before.signature, c.after.signature) for c in review.signature_changes] == [
        ("def scale(x)", "def scale(x, by)")
    ]
    assert sites(review.broken) == [
        ("app.py", 6, "argument_mismatch"),
        ("app.py", 7, "missing_member"),
        ("test_lib.py", 3, "argument_mismatch"),
    ]


def test_an_optional_parameter_breaks_nothing(project):
    review = project.write({"lib.py": LIB.replace("scale(x)", "scale(x, by=2)")}).index().review()
    assert len(review.signature_changes) == 1 and review.broken == []


@pytest.mark.parametrize("moved", [{}, {"other.py": LIB}])
def test_a_deleted_or_moved_module_does_not_pass_for_a_dependency(project, moved):
    review = project.write({"lib.py": None, **moved}).index().review()
    assert {hit.line for hit in review.broken if hit.file == "app.py"} == {1, 4, 5, 6}
    assert [change.symbol.id for change in review.renamed] == list(moved)


def test_a_removed_import_breaks_its_users(project):
    review = project.write({"app.py": APP.replace(", scale", "")}).index().review()
    assert sites(review.broken) == [("app.py", 5, "undefined_name")]


def test_an_edited_import_affects_the_code_that_uses_the_name(project, names):
    project.write(
        {"other.py": "def scale(x): ...\n", "top.py": "from app import main\ndef run(): main()\n"}
    ).commit()
    app = APP.replace(", scale", "; from other import scale")
    review = project.write({"app.py": app}).index().review()
    assert names(review.modified) == ["app"] and "run" in names(review.impact)


def test_a_dropped_export_changes_the_api(repo):
    exports = "export { a, b } from './lib.js';"
    lib = "export function a() {}\nexport function b() {}\n"
    repo.write(
        {"package.json": '{"name": "p", "main": "index.js"}', "index.js": exports, "lib.js": lib}
    ).commit()
    review = repo.write({"index.js": exports.replace(", b", "")}).index().review()
    assert [(change.before.name, change.after) for change in review.api_changes] == [("b", None)]


def test_an_outside_base_might_supply_a_removed_member(repo):
    head = "import outside\nclass A(outside.Base):\n"
    members = "    def own(self): ...\n    def close(self): super().close()\n"
    use = "    def use(self):\n        self.own()\n        self.close()\n"
    review = repo.write({"a.py": head + members + use}).commit().write({"a.py": head + use}).index().review()
    assert [(hit.line, hit.confidence) for hit in review.broken] == [(4, "possible")]


def test_two_revisions_ignore_the_working_tree(project, names):
    project.write({"lib.py": LIB.replace("x * 2", "x * 3")}).commit().write({"lib.py": None})
    review = project.index().review("HEAD~1", "HEAD")
    assert (names(review.modified), review.broken) == (["scale"], [])
    assert review.head == project.git("rev-parse", "HEAD")


def test_broken_calls_in_every_language(repo):
    files = {
        "go.mod": "module m\n",
        "lib.go": "package m\nfunc gone() {}\nfunc grow(a int) {}\n",
        "use.go": "package m\nfunc use() {\n gone()\n grow(1)\n}\n",
        "Lib.java": "class Lib {\n static void gone() {}\n static void grow(int a) {}\n}\n",
        "Use.java": "class Use {\n void use() {\n Lib.gone();\n Lib.grow(1);\n}}\n",
        "lib.ts": "export function gone() {}\nexport function grow(a: number) {}\n",
        "use.ts": "import * as lib from './lib';\nexport function use() {\n lib.gone();\n lib.grow(1);\n}\n",
    }
    repo.write(files).commit().write(
        {
            "lib.go": "package m\nfunc grow(a, b int) {}\n",
            "Lib.java": "class Lib {\n static void grow(int a, int b) {}\n}\n",
            "lib.ts": "export function grow(a: number, b: number) {}\n",
        }
    )
    broken = repo.index().review().broken
    assert [(hit.file, hit.line) for hit in broken] == [
        (f, n) for f in ("Use.java", "use.go", "use.ts") for n in (3, 4)
    ]


def test_what_git_cannot_answer_is_a_clear_error(repo, build):
    graph = repo.write({"a.py": ""}).index()
    for prepare in (lambda: None, lambda: repo.git("init", "-q")):
        prepare()
        with pytest.raises(codegraph.GitError):
            graph.review()
    repo.commit()
    with pytest.raises(codegraph.GitError, match="no-such-branch"):
        graph.review("no-such-branch")
    with pytest.raises(codegraph.GitError):
        build({"a.py": ""}).review()


def test_a_moved_template_and_an_unmounted_router_are_certain_breaks(repo):
    app = "from fastapi import APIRouter, FastAPI\napp, users = FastAPI(), APIRouter()\n@users.get('/me')\n"
    app += "def me(): return own_renderer('mail/hello.html')\n"
    files = {"templates/mail/hello.html": "Hi", "templates/page.html": "<p th:insert='~{mail/hello :: p}'>"}
    files |= {"app.py": app + "app.include_router(users, prefix='/users')\n", "web.js": "fetch('/users/me')"}
    edits = {"app.py": app, "templates/mail/hello.html": None, "templates/mail/hi.html": "Hi"}
    broken = repo.write(files).commit().write(edits).index().review().broken
    assert [(row.file, row.detail, row.confidence) for row in broken] == [
        ("app.py", "mail/hello.html", "exact"),
        ("templates/page.html", "mail/hello", "exact"),
        ("web.js", "GET /users/me", "exact"),
    ]


def test_a_new_file_is_checked_too(project):
    review = project.write({"new.ts": "function f(n: number) {}\nf('1')\n"}).index().review()
    assert sites(review.broken) == [("new.ts", 2, "argument_type")]
