"""Go's routers, run for real: each sample request must reach the middleware and handler that we name.

It needs `go` and Debian's packages of the routers, which `.ci/go-routers` installs.
"""

import os
import re
import subprocess
from pathlib import Path

import pytest

import codegraph

GOPATH = Path("/usr/share/gocode")

PROGRAM = """//go:debug httpmuxgo121=0
package main
import ("fmt"; "net/http"; "net/http/httptest"; "os"; "strings"{imports})
var ran []string
func main() {{
    router := routes()
    for _, request := range os.Args[1:] {{
        method, url, _ := strings.Cut(request, " ")
        ran = nil
        router.ServeHTTP(httptest.NewRecorder(), httptest.NewRequest(method, url, nil))
        fmt.Println("ran", strings.Join(ran, " "))
    }}
    if len(os.Args) == 0 {{ http.ListenAndServe("127.0.0.1:0", router) }}
}}
"""
STANDARD = (
    "func NAME(w http.ResponseWriter, r *http.Request) { NOTE }",
    "func NAME(next http.Handler) http.Handler { return http.HandlerFunc("
    "func(w http.ResponseWriter, r *http.Request) { NOTE; next.ServeHTTP(w, r) }) }",
)
ECHO = (
    "func NAME(c echo.Context) error { NOTE; return nil }",
    "func NAME(next echo.HandlerFunc) echo.HandlerFunc {"
    " return func(c echo.Context) error { NOTE; return next(c) } }",
)
GIN = ("func NAME(c *gin.Context) { NOTE }",) * 2

# The import path, the forms of a handler (h1...) and a middleware (m1...), the routes, and the requests.
ROUTERS = {
    "net/http": (
        "",
        STANDARD,
        """*http.ServeMux {
        r, api, admin := http.NewServeMux(), http.NewServeMux(), http.NewServeMux()
        r.HandleFunc("GET /items/{id}", h1); r.HandleFunc("GET /items/new", h2); r.HandleFunc("/items", h3)
        r.HandleFunc("/items/", h4); r.HandleFunc("POST /jobs:cancel", h5); r.HandleFunc("/{$}", h6)
        api.HandleFunc("/api/in", h7); api.HandleFunc("/lost", h8); r.Handle("/api/", m1(api))
        admin.HandleFunc("/files/{rest...}", h9); r.Handle("/admin/", m2(http.StripPrefix("/admin", admin)))
        """,
        "GET /items/7, GET /items/new, PUT /items/7, GET /items, GET /items/, POST /jobs:cancel,"
        " POST /jobs:run,"
        " GET /, GET /other, GET /api/in, GET /lost, GET /admin/files/a/b",
    ),
    "gorilla": (
        "github.com/gorilla/mux",
        STANDARD,
        """*mux.Router {
        r := mux.NewRouter()
        r.HandleFunc("/a/{id:[0-9]+}", h1).Methods("GET"); r.HandleFunc("/a/{name}", h2).Methods("GET")
        r.HandleFunc("/a/new", h3).Methods("GET")
        r.Methods("PUT").Path("/b").HandlerFunc(h4); r.HandleFunc("/b/", h5)
        posts := r.PathPrefix("/v1/").Methods("POST").Subrouter(); posts.HandleFunc("/c", h6); posts.Use(m2)
        r.PathPrefix("/static").Handler(m3(http.HandlerFunc(h7))); r.HandleFunc("/static/logo", h8); r.Use(m1)
        """,
        "GET /a/7, GET /a/x, GET /a/new, POST /a/new, PUT /b, GET /b/, POST /v1/c, GET /v1/c,"
        " GET /static/logo, GET /static.zip",
    ),
    "chi": (
        "github.com/go-chi/chi/v5",
        STANDARD,
        """*chi.Mux {
        r, sub := chi.NewRouter(), chi.NewRouter()
        r.Use(m1); r.Get("/a/{id}", h1); r.With(m2).Get("/a/new", h2); r.Get("/files/*", h3)
        r.Route("/b", func(r chi.Router) { r.Use(m3); r.Get("/", h4); r.Post("/{id:[0-9]+}", h5) })
        sub.Get("/c:d", h6); r.Mount("/sub", sub)
        """,
        "GET /a/7, GET /a/new, GET /files/x/y, GET /b, GET /b/, POST /b/7, POST /b/x,"
        " GET /sub/c:d, GET /sub/cx",
    ),
    "echo": (
        "github.com/labstack/echo/v4",
        ECHO,
        """*echo.Echo {
        r := echo.New()
        api := r.Group("/api"); api.GET("users", h1); api.GET("/users/:id", h2, m2); api.GET("/users/me", h3)
        v := r.Group("/v"); v.GET("1/ping", h4); r.GET("/files*", h5); r.Use(m1)
        """,
        "GET /apiusers, GET /api/users, GET /api/users/7, GET /api/users/me, GET /v1/ping, GET /v/1/ping,"
        " GET /files/a/b",
    ),
    "gin": (
        "github.com/gin-gonic/gin",
        GIN,
        """*gin.Engine {
        r := gin.New()
        r.GET("/open", h1); r.Use(m1); api := r.Group("api", m2); api.GET("users/:id", m3, h2)
        api.GET("/users/me", h3); api.Any("/files/*path", h4)
        """,
        "GET /open, GET /api/users/7, GET /api/users/me, PUT /api/files/a/b, GET /apiusers/7",
    ),
}


@pytest.mark.skipif("COMPARE_GO_ROUTERS" not in os.environ, reason="run by .ci/go-routers")
@pytest.mark.parametrize("name", ROUTERS)
def test_requests_reach_what_the_real_router_runs(name, tmp_path):
    path, forms, routes, requests = ROUTERS[name]
    source = PROGRAM.format(imports=f'; "{path}"' if path else "") + f"func routes() {routes}return r }}\n"
    for function in sorted(set(re.findall(r"\b[hm]\d\b", routes))):
        form = forms[function[0] == "m"].replace("NOTE", 'ran = append(ran, "NAME")')
        source += form.replace("NAME", function) + "\n"
    # In GOPATH mode, an import path may have a major version only in a folder with a go.mod.
    folder = tmp_path / "src/sample"
    folder.mkdir(parents=True)
    (folder / "main.go").write_text(source)
    (folder / "go.mod").write_text("module sample\n")
    variables = {"GO111MODULE": "off", "GOPATH": f"{tmp_path}{os.pathsep}{GOPATH}", "CGO_ENABLED": "0"}
    command = ["go", "run", ".", *requests.split(", ")]
    output = subprocess.check_output(command, cwd=folder, env=os.environ | variables, text=True)
    real = [line.split()[1:] for line in output.splitlines() if line.startswith("ran")]
    graph = codegraph.index(folder, cache=False)

    def ours(request):
        try:
            route = graph.endpoint(request).route
        except codegraph.RouteNotFound:
            return []
        is_sure = route.confidence == "exact" and not route.unreachable
        return [each.name for each in (*route.middleware, route.handler) if is_sure]

    served = [names if names and names[-1][0] == "h" else [] for names in real]
    assert {each: ours(each) for each in command[3:]} == dict(zip(command[3:], served, strict=True))
