"""Rules walk back through the calls that make a value, and that may be made from itself."""

import pytest

SOURCES = {
    "a.js": """
        const app = require("express")();
        let chain, handler;
        function grow() { chain = chain.next(); handler = wrap(handler); handler = handler(); }
        chain.get("/not", handler);
        app.get("/x", handler);
        """,
    "a.py": """
        import flask
        app = flask.Flask(__name__)
        def grow():
            global view
            view = wrap(view)
        app.add_url_rule("/x", view_func=view)
        """,
    "a.go": """
        package a
        import "net/http"
        var handler = wrap(handler)
        func again(h http.Handler) http.Handler { return again(again(h)) }
        func main() { http.Handle("/x", again(handler)) }
        """,
}


@pytest.mark.parametrize("path", SOURCES)
def test_the_route_is_found(build, path):
    assert [route.path for route in build({path: SOURCES[path]}).routes()] == ["/x"]
