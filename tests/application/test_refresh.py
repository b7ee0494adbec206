from hypothesis import given, settings
from hypothesis import strategies as st

import codegraph

MAIN = "import web, views, paths\napp = web.App()\n"
VERSIONS = {
    "main.py": [
        MAIN + "views.setup(app)",
        MAIN + "g = web.Group(paths.ROOT)\napp.mount('', g)\napp.before(views.guard)\nviews.setup(g)",
        MAIN + "app.plug('/p', views.setup)",
    ],
    "paths.py": ["ROOT = '/v1'\nUSERS = '/users'", "ROOT = '/v2'\nUSERS = '/people'", "\nUSERS = '/users'"],
    "views.py": [
        "import paths, db\ndef guard(): ...\ndef users(): db.ask('SELECT 1 FROM a')\n"
        "def setup(r):\n    r.get(paths.USERS, users)",
        "import db\ndef users(): db.ask('SELECT 1 FROM b')\ndef setup(r):\n    db.add(r, '/users', users)",
        "def setup(r): ...",
    ],
    "db.py": [
        "import web\ndef ask(q): web.Db().run(q)\ndef add(r, p, h): r.post(p, h)",
        "import web\ndef add(r, p, h): r.get(p, h)\ndef ask(q): web.fetch('get', '/v1/users')",
    ],
    "http.py": [
        "import web\ndef call(p): web.fetch('get', p)",
        "import web\ndef call(p): web.fetch('post', p)",
    ],
    "client.py": [
        "from http import call\nimport paths\ndef load(): call(paths.USERS)",
        "from http import call\nimport paths\n\ndef load(): call(paths.ROOT + paths.USERS)",
        "def load(): ...",
    ],
}
EDITS = st.sampled_from([(path, text) for path, texts in VERSIONS.items() for text in (*texts, None)])


def answers(graph):
    return graph.routes(), graph.effects(), graph.edges(confidence="possible"), graph.diagnostics


@settings(max_examples=12, derandomize=True, deadline=None, database=None)
@given(st.lists(EDITS, min_size=6, max_size=6))
def test_refreshed_equals_cold(web, edits):
    files = {path: texts[0] for path, texts in VERSIONS.items()}
    graph = codegraph.index_sources(files, plugins=[web])
    assert graph.edges(kind="requests", confidence="possible")
    for path, text in edits:
        files.pop(path, None)
        files.update({path: text} if text else {})
        graph.refresh()
        assert answers(graph) == answers(codegraph.index_sources(dict(files), plugins=[web]))
