"""Go's routers, jobs, commands, effects and flows."""

import pytest

MODULE = {"go.mod": "module shop\n"}


def test_net_http(build, table):
    graph = build(
        {
            **MODULE,
            "main.go": """
            package main
            import ("net/http"; "shop/admin")
            const users = "/users"
            type Server struct{ mux *http.ServeMux }
            func (s *Server) routes() {
                s.mux.HandleFunc("GET "+users+"/{id}", s.show)
                s.mux.Handle("POST example.com/users", auth(http.HandlerFunc(add)))
                s.mux.HandleFunc("/health", func(w http.ResponseWriter, r *http.Request) {})
                s.mux.Handle("/admin/", http.StripPrefix("/admin", admin.Routes()))
                s.mux.Handle("GET /files/", files{})
            }
            func (s *Server) show(w http.ResponseWriter, r *http.Request) {}
            func add(w http.ResponseWriter, r *http.Request) {}
            func auth(next http.Handler) http.Handler { return next }
            func logged(next http.Handler) http.Handler { return next }
            type files struct{}
            func (files) ServeHTTP(w http.ResponseWriter, r *http.Request) {}
            func main() {
                s := &Server{mux: http.NewServeMux()}
                s.routes()
                http.ListenAndServe(":80", logged(s.mux))
            }""",
            "admin/admin.go": """
            package admin
            import "net/http"
            func Routes() http.Handler {
                mux := http.NewServeMux()
                mux.HandleFunc("DELETE /cache", flush)
                return mux
            }
            func flush(w http.ResponseWriter, r *http.Request) {}""",
        }
    )
    assert table(graph) == {
        "GET /users/{id} show": ["logged"],
        "POST /users add": ["logged", "auth"],
        "ANY /health <ANY /health>": ["logged"],
        "GET /files/ ServeHTTP": ["logged"],
        "DELETE /admin/cache flush": ["logged"],
    }
    assert {route.confidence for route in graph.routes()} == {"exact"}
    assert [route.handler.name for route in graph.routes(path="/files/a/b.txt")] == ["ServeHTTP"]


def test_gin_groups_cross_files(build, table):
    graph = build(
        {
            **MODULE,
            "main.go": """
            package main
            import ("github.com/gin-gonic/gin"; "os"; "shop/users")
            func main() {
                r := gin.New()
                r.GET("/early", early)
                r.Use(gin.Logger())
                v1 := r.Group("/v1", auth())
                users.Register(v1.Group("/users"))
                r.Group(os.Getenv("BASE")).Any("/echo", early)
            }
            func early(c *gin.Context) {}
            func auth() gin.HandlerFunc { return func(c *gin.Context) {} }""",
            "users/users.go": """
            package users
            import "github.com/gin-gonic/gin"
            func Register(g *gin.RouterGroup) {
                g.GET("/:id", check, show).POST("", func(c *gin.Context) {})
                for _, path := range []string{"/a", "/b"} { g.Handle("PUT", path, show) }
            }
            func check(c *gin.Context) {}
            func show(c *gin.Context) {}""",
        }
    )
    assert table(graph) == {
        "GET /early early": [],
        "GET /v1/users/:id show": ["Logger", "auth", "check"],
        "POST /v1/users <POST />": ["Logger", "auth"],
        "PUT /v1/users/a show": ["Logger", "auth"],
        "PUT /v1/users/b show": ["Logger", "auth"],
        "ANY /{?}/echo early": ["Logger"],
    }


def test_echo(build, table):
    source = """
        package main
        import "github.com/labstack/echo/v4"
        func main() {
            e := echo.New()
            e.GET("/", home)
            admin := e.Group("/admin", guard)
            admin.DELETE("/users/:id", home, audit)
            admin.Match([]string{"PUT", "PATCH"}, "/site", home)
            e.Use(logged)
            e.Pre(first)
        }
        func home(c echo.Context) error { return nil }
        """ + "\n".join(
        f"func {name}(next echo.HandlerFunc) echo.HandlerFunc {{ return next }}"
        for name in ("guard", "audit", "logged", "first")
    )
    assert table(build({"main.go": source})) == {
        "GET / home": ["first", "logged"],
        "DELETE /admin/users/:id home": ["first", "logged", "guard", "audit"],
        "PUT /admin/site home": ["first", "logged", "guard"],
        "PATCH /admin/site home": ["first", "logged", "guard"],
    }


def test_chi(build, table):
    source = """
        package main
        import ("net/http"; "github.com/go-chi/chi/v5"; "github.com/go-chi/chi/v5/middleware")
        func main() {
            r := chi.NewRouter()
            r.Use(middleware.Logger)
            r.Route("/articles", func(r chi.Router) {
                r.With(paginate).Get("/", list)
                r.Route("/{id}", func(r chi.Router) { r.Use(load); r.Put("/", list) })
            })
            r.Mount("/admin", admin())
            http.ListenAndServe(":80", r)
        }
        func admin() chi.Router {
            r := chi.NewRouter()
            r.Group(func(r chi.Router) { r.Use(load); r.Get("/users", list) })
            r.Get("/open", list)
            return r
        }
        func list(w http.ResponseWriter, r *http.Request) {}
        func paginate(next http.Handler) http.Handler { return next }
        func load(next http.Handler) http.Handler { return next }"""
    graph = build({"main.go": source})
    assert table(graph) == {
        "GET /articles list": ["Logger", "paginate"],
        "PUT /articles/{id} list": ["Logger", "load"],
        "GET /admin/users list": ["Logger", "load"],
        "GET /admin/open list": ["Logger"],
    }
    assert {route.confidence for route in graph.routes()} == {"exact"}


def test_fiber(build, table):
    source = """
        package main
        import "github.com/gofiber/fiber/v2"
        func main() {
            app, shop := fiber.New(), fiber.New()
            app.Get("/", page)
            app.Use("/api", guard)
            api := app.Group("/api")
            api.Post("/items/:id?", limit, page)
            shop.Get("/cart", page)
            app.Mount("/shop", shop)
        }
        """ + "\n".join(
        f"func {name}(c *fiber.Ctx) error {{ return nil }}" for name in ("page", "guard", "limit")
    )
    assert table(build({"main.go": source})) == {
        "GET / page": [],
        "POST /api/items/:id? page": ["guard", "limit"],
        "GET /shop/cart page": [],
    }


@pytest.mark.parametrize("method", ["GET", "Get", "HandleFunc", "Handle"])
def test_decoys_give_no_route(build, method):
    source = f"""
        package main
        import ("net/http"; "example.com/cache")
        type Own struct{{}}
        func (Own) {method}(path string, h http.HandlerFunc) {{}}
        type Any interface {{ {method}(path string, h http.HandlerFunc) }}
        func page(w http.ResponseWriter, r *http.Request) {{}}
        func main() {{ Own{{}}.{method}("/x", page); cache.New().{method}("/x", page); through(Own{{}}) }}
        func through(any Any) {{ any.{method}("/x", page) }}"""
    assert list(build({"main.go": source}).routes()) == []


def test_jobs_and_commands(build):
    source = """
        package main
        import ("github.com/robfig/cron/v3"; "github.com/spf13/cobra")
        var serve = &cobra.Command{Use: "serve [port]", RunE: run}
        var group = &cobra.Command{Use: "tools"}
        func run(cmd *cobra.Command, args []string) error { return nil }
        type backup struct{}
        func (backup) Run() {}
        func sweep() {}
        func init() {
            c := cron.New()
            c.AddFunc("@hourly", sweep)
            c.AddJob("0 3 * * *", backup{})
        }"""
    entries = build({"main.go": source}).entry_points()
    assert {(entry.kind, entry.name, entry.symbol.name) for entry in entries if entry.kind != "program"} == {
        ("command", "serve", "run"),
        ("job", "@hourly", "sweep"),
        ("job", "0 3 * * *", "Run"),
    }


SHOP = """
    package main
    import ("database/sql"; "encoding/json"; "errors"; "fmt"; "net/http"; "os"; "os/exec"; "strconv"; "strings")
    var db, _ = sql.Open("postgres", os.Getenv("DB_URL"))
    const table = "orders"
    func main() {
        http.HandleFunc("GET /orders", search)
        http.ListenAndServe(":80", nil)
    }
    func search(w http.ResponseWriter, r *http.Request) { find(r.URL.Query().Get("name")) }
    func find(name string) error {
        query := fmt.Sprintf("SELECT id FROM %s", table)
        if name != "" {
            query += " WHERE name = '" + name + "'"
        }
        if _, err := db.Query(query); err != nil {
            return errors.New("no orders")
        }
        return nil
    }
    func bound(w http.ResponseWriter, r *http.Request) { db.Exec("DELETE FROM carts WHERE id = $1", r.FormValue("id")) }
    func number(w http.ResponseWriter, r *http.Request) {
        id, _ := strconv.Atoi(r.FormValue("id"))
        db.Exec(fmt.Sprintf("DELETE FROM carts WHERE id = %d", id))
    }
    func decoded(w http.ResponseWriter, r *http.Request) {
        var job struct{ Line string }
        json.NewDecoder(r.Body).Decode(&job)
        exec.Command("sh", "-c", job.Line)
    }
    func argument(w http.ResponseWriter, r *http.Request) { exec.Command("ls", "-l", r.FormValue("dir")) }
    func buffer(w http.ResponseWriter, r *http.Request) {
        var url strings.Builder
        url.WriteString("http://")
        url.WriteString(r.Host)
        http.Get(url.String())
    }
    func client() { http.Get("http://localhost:80/orders?name=a") }
    """


def test_effects(build):
    graph = build({"main.go": SHOP})
    report = graph.endpoint("GET /orders")
    assert report.tables == ("orders",)
    assert [effect.text for effect in report.errors] == ["no orders"]
    assert [effect.text for effect in graph.effects("env")] == ["DB_URL"]
    assert "client" in [hit.symbol.name for hit in graph.callers("search")]


def test_flows(build):
    flows = {flow.symbol.name: flow for flow in build({"main.go": SHOP}).flows()}
    assert {name: flow.sink for name, flow in flows.items()} == {
        "find": "sql",
        "decoded": "shell",
        "buffer": "url",
    }
    assert [(step.kind, step.line) for step in flows["find"].steps][-3:] == [
        ("argument", 9),
        ("text", 13),
        ("sink", 15),
    ]


def test_gorm(build):
    source = """
        package main
        import "gorm.io/gorm"
        type Person struct { Tags []Tag `gorm:"many2many:person_tags"`; Orders []*APIOrder }
        type Tag struct{}
        type APIOrder struct{}
        type Category struct{}
        type Audit struct{}
        func (Audit) TableName() string { return "audit_log" }
        type Store struct{ db *gorm.DB }
        func (s *Store) list() { var all []Person; s.db.WithContext(nil).Preload("Tags").Where("a = ?", 1).Find(&all) }
        func (s *Store) count() { var n int64; q := s.db.Model(&APIOrder{}); q = q.Joins("left join items on x"); q.Count(&n) }
        func (s *Store) log() { s.db.Transaction(func(tx *gorm.DB) error { return tx.Create(&Audit{}).Error }) }
        func (s *Store) purge() { s.db.Table("old_rows o").Delete(nil) }
        func (s *Store) raw(p Person) { s.db.Raw("select 1 from totals").Scan(&p) }
        func (s *Store) tag(p *Person) { s.db.Model(p).Association("Tags").Append(nil) }
        func (s *Store) put(row any) { s.db.AutoMigrate(&Category{}); s.db.Create(row) }
        func (s *Store) seed() { s.put(&Category{}) }
    """
    found = {}
    for effect in build({**MODULE, "main.go": source}).effects("sql"):
        found.setdefault(effect.symbol.name, set()).update(
            f"{effect.verb} {table}" for table in effect.tables
        )
    assert found == {
        "list": {"SELECT people", "SELECT person_tags", "SELECT tags"},
        "count": {"SELECT api_orders", "SELECT items"},
        "log": {"INSERT audit_log"},
        "purge": {"DELETE old_rows"},
        "raw": {"SELECT totals"},
        "tag": {"INSERT person_tags", "SELECT tags"},
        "seed": {"INSERT categories"},
    }


def test_templates_and_tagged_settings(build):
    source = """
        package main
        import ("html/template"; "github.com/caarlos0/env/v11"; "github.com/gin-gonic/gin"; "github.com/kelseyhightower/envconfig")
        var page = template.Must(template.New("").Funcs(nil).ParseFiles("base.html", "home.html"))
        func home() { page.Execute(nil, nil) }
        func part() { page.ExecuteTemplate(nil, "row", nil) }
        func cart(c *gin.Context) { c.HTML(200, "cart.tmpl", nil) }
        type Database struct { Host string `json:"h" env:"HOST,required"` }
        type Config struct { DB Database `envPrefix:"DB_"`; Name string }
        type Limits struct { MaxBody int `split_words:"true"` }
        func load() { var c Config; env.Parse(&c); envconfig.Process("shop", &Limits{}) }
    """
    assert {(e.symbol.name, e.text) for e in build({**MODULE, "main.go": source}).effects()} == {
        *[("home", "base.html"), ("home", "home.html"), ("part", "row"), ("cart", "cart.tmpl")],
        *[("Host", "DB_HOST"), ("MaxBody", "SHOP_MAX_BODY")],
    }


def test_each_way_of_handing_a_value_to_a_dependency(build):
    names = ("passed", "returned", "declared", "listed", "forwarded", "stored", "kept")
    source = """
        package main
        import tea "example.org/tea"
        type page struct{ model tea.Model }
        func start() tea.Model { return returned{} }
        func run(model tea.Model) {}
        func own(value any) {}
        func main() {
            tea.Run(&passed{}); start(); run(forwarded{}); own(kept{})
            var model tea.Model = declared{}
            _, _ = []tea.Item{listed{}}, page{model: stored{}}
        }
    """ + "".join(f"        type {name} struct{{}}; func ({name}) View() {{}}\n" for name in names)
    grades = {
        hit.symbol.qualified_name: hit.grade
        for hit in build({**MODULE, "main.go": source}).unused(library=False)
    }
    assert {name for name in names if grades[f"{name}.View"] == "likely"} == {"kept"}


def test_a_router_that_is_assigned_to_a_server(build):
    source = """
        package main
        import "net/http"
        func home(w http.ResponseWriter, r *http.Request) {}
        func logged(next http.HandlerFunc) http.Handler { return next }
        func serve(server *http.Server) {
            mux := http.NewServeMux()
            mux.HandleFunc("/", home)
            server.Handler = logged(mux.ServeHTTP)
        }
    """
    (route,) = build({**MODULE, "main.go": source}).routes()
    assert (route.confidence, [each.name for each in route.middleware]) == ("exact", ["logged"])
