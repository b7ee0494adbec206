"""Spring, JDBC, HTTP clients and the JDK."""

WEB = """
import java.util.*;
import org.springframework.stereotype.*;
import org.springframework.web.bind.annotation.*;
import org.springframework.web.servlet.config.annotation.*;
"""


def java(**classes):
    return {f"src/main/java/{name}.java": WEB + text for name, text in classes.items()}


def qualified(symbol):
    return symbol.qualified_name


def test_paths_are_composed_from_class_and_method(build, table):
    graph = build(
        java(
            Paths='class Paths { static final String API = "/api", USERS = "/users", ALL = API + USERS; }',
            Users="""
            @RestController @RequestMapping(Paths.ALL)
            class Users {
                @GetMapping List<String> list() { return null; }
                @GetMapping("{id}") String show(@PathVariable long id) { return ""; }
                @PostMapping(path = {"/new", "/add"}, consumes = "text/plain") void add() {}
                @RequestMapping(value = "/" + "edit", method = {RequestMethod.PUT, RequestMethod.PATCH})
                void edit() {}
                @RequestMapping("/${section}/any") void any() {}
                void helper() {}
            }""",
        )
    )
    assert set(table(graph)) == {
        "GET /api/users list",
        "GET /api/users/{id} show",
        "POST /api/users/new add",
        "POST /api/users/add add",
        "PUT /api/users/edit edit",
        "PATCH /api/users/edit edit",
        "ANY /api/users/{?}/any any",
    }
    assert {route.confidence for route in graph.routes()} == {"exact"}
    assert graph.endpoint("GET /api/users/7").route.handler.name == "show"


def test_mappings_are_inherited_and_composed(build, table):
    graph = build(
        java(
            Api='@RequestMapping("/pets") interface Api { @GetMapping("/{id}") String pet(long id); }',
            Crud='@Controller @RequestMapping("/base") abstract class Crud { @DeleteMapping("/all") void clear() {} }',
            Ping='@GetMapping("/ping") @interface Ping {}',
            Pets="""
            @Controller class Pets extends Crud implements Api {
                public String pet(long id) { return ""; }
                String pet() { return ""; }
                @Ping void ping() {}
            }""",
        )
    )
    assert {route.name: route.handler.id.partition("::")[2] for route in graph.routes()} == {
        "GET /pets/{id}": "Pets.pet(long)",
        "DELETE /pets/all": "Crud.clear",
        "GET /pets/ping": "Pets.ping",
    }


def test_decoys_give_no_route(build):
    graph = build(
        {
            "own/GetMapping.java": "package own; public @interface GetMapping { String value(); }",
            "own/Fake.java": """
                package own;
                @org.springframework.web.bind.annotation.RestController
                class Fake { @GetMapping("/fake") void fake() {} }""",
            **java(
                Plain='class Plain { @GetMapping("/plain") void plain(Map<String, String> m) { m.get("/x"); } }'
            ),
        }
    )
    assert list(graph.routes()) == []


def test_filters_then_interceptors_then_guards(build, table):
    files = java(
        Site="""
        import org.springframework.security.access.prepost.PreAuthorize;
        @RestController class Site {
            @GetMapping("/api/login") void login() {}
            @GetMapping("/api/me/name") @PreAuthorize("isAuthenticated()") void me() {}
            @GetMapping("/home") void home() {}
        }""",
        Auth="class Auth { public boolean preHandle(Object a, Object b, Object c) { return true; } }",
        Timer="class Timer { public boolean preHandle(Object a, Object b, Object c) { return true; } }",
        Trace="""
        @Component class Trace extends org.springframework.web.filter.OncePerRequestFilter {
            protected void doFilterInternal(Object a, Object b, Object c) {}
        }""",
        Config="""
        class Config implements WebMvcConfigurer {
            private Auth auth;
            public void addInterceptors(InterceptorRegistry registry) {
                InterceptorRegistration timed = registry.addInterceptor(new Timer());
                timed.addPathPatterns(List.of("/api/*"));
                registry.addInterceptor(auth).addPathPatterns("/api/**").excludePathPatterns("/api/login");
            }
        }""",
    )
    other = WEB + '@RestController class Other { @GetMapping("/api/other") void other() {} }'
    assert table(build({**files, "other/src/main/java/Other.java": other}), qualified) == {
        "GET /api/login Site.login": ["Trace.doFilterInternal", "Timer.preHandle"],
        "GET /api/me/name Site.me": [
            "Trace.doFilterInternal",
            "Auth.preHandle",
            "org.springframework.security.access.prepost.PreAuthorize",
        ],
        "GET /home Site.home": ["Trace.doFilterInternal"],
        "GET /api/other Other.other": [],
    }


def test_jobs_and_listeners_are_roots(build):
    graph = build(
        java(
            Jobs="""
            import org.springframework.kafka.annotation.KafkaListener;
            import org.springframework.scheduling.annotation.*;
            class Jobs {
                static final String NIGHTLY = "0 0 3 * * *";
                @Scheduled(cron = NIGHTLY) void sweep() {}
                @Scheduled(fixedRate = 5000) void poll() {}
                @KafkaListener(topics = "orders") void order(String message) {}
                @SuppressWarnings("all") private void dead() {}
            }"""
        )
    )
    assert {(entry.kind, entry.name, entry.symbol.name) for entry in graph.entry_points()} == {
        ("job", "0 0 3 * * *", "sweep"),
        ("job", "fixedRate", "poll"),
        ("task", "orders", "order"),
    }
    assert [(hit.symbol.name, hit.grade) for hit in graph.unused()] == [("dead", "likely")]


def test_effects(build):
    graph = build(
        java(
            Store='''
            import java.sql.*;
            import org.springframework.beans.factory.annotation.Value;
            import org.springframework.jdbc.core.JdbcTemplate;
            class Store {
                @Value("${REGION:eu}") String region;
                @Value("${app.name}") String name;
                JdbcTemplate jdbc;
                void all(boolean sorted) throws Exception {
                    Connection db = DriverManager.getConnection(System.getenv("DB_URL"));
                    System.getenv().getOrDefault("DB_USER", "");
                    db.prepareStatement("""
                        SELECT id FROM "users"
                        WHERE id = ?""").executeQuery();
                    StringBuilder query = new StringBuilder("SELECT * ");
                    query.append("FROM ").append("orders");
                    if (sorted) query.append(" ORDER BY id");
                    jdbc.queryForList(query.toString());
                    db.createStatement().execute(String.format("DELETE FROM %s", "carts"));
                    throw new IllegalStateException("closed");
                }
            }''',
            Repository="""
            import org.apache.ibatis.annotations.Update;
            import org.springframework.data.jpa.repository.Query;
            interface Repository {
                @Query(value = "SELECT * FROM pets", nativeQuery = true) void raw();
                @Query("SELECT p FROM Pet p") void mapped();
                @Update({"UPDATE owners", "SET name = #{name}"}) void rename(String name);
            }""",
        )
    )
    assert {effect.text for effect in graph.effects("env")} == {"REGION", "DB_URL", "DB_USER"}
    assert {(effect.verb, *effect.tables, effect.symbol.name) for effect in graph.effects("sql")} == {
        ("SELECT", "users", "all"),
        ("SELECT", "orders", "all"),
        ("DELETE", "carts", "all"),
        ("SELECT", "pets", "raw"),
        ("UPDATE", "owners", "rename"),
    }
    assert [site.error for site in graph.errors()] == ["java.lang.IllegalStateException"]


def test_requests_reach_their_routes(build):
    files = java(
        Orders="""
        @RestController class Orders {
            @GetMapping("/orders/{id}") void show() {}
            @PostMapping("/orders") void add() {}
        }""",
        Remote="""
        import org.springframework.cloud.openfeign.FeignClient;
        @FeignClient(name = "orders", path = "/orders") interface Remote { @GetMapping("/{id}") void feign(); }""",
        Client="""
        import java.net.URI;
        import java.net.http.HttpRequest;
        import org.springframework.http.HttpMethod;
        import org.springframework.web.client.*;
        class Client {
            void template(RestTemplate rest, long id) { rest.getForObject("http://orders/orders/" + id, String.class); }
            void exchange(RestTemplate rest) { rest.exchange("/orders", HttpMethod.POST, null, String.class); }
            void fluent(RestClient client) { client.post().uri("/orders").retrieve(); }
            void jdk() { HttpRequest.newBuilder().uri(URI.create("http://localhost/orders")).POST(null).build(); }
        }""",
    )
    test = """
        import static org.springframework.test.web.servlet.request.MockMvcRequestBuilders.*;
        import static org.springframework.test.web.servlet.result.MockMvcResultMatchers.*;
        class OrdersTest {
            org.springframework.test.web.servlet.MockMvc mvc;
            @org.junit.jupiter.api.Test void shows() { mvc.perform(get("/orders/{id}", 1)).andExpect(status()); }
        }"""
    graph = build({**files, "src/test/java/OrdersTest.java": test})
    assert {hit.symbol.name for hit in graph.callers("Orders.show")} == {"feign", "template", "shows"}
    assert {hit.symbol.name for hit in graph.callers("Orders.add")} == {"exchange", "fluent", "jdk"}
    assert [hit.symbol.name for hit in graph.tests("Orders.show")] == ["shows"]
    assert len(graph.routes()) == 2


def test_flows(build):
    graph = build(
        java(
            Form="class Form { private String file; String getFile() { return file; } }",
            Command="record Command(String line) {}",
            Search="""
            import jakarta.servlet.http.HttpServletRequest;
            import java.nio.file.*;
            import org.springframework.jdbc.core.JdbcTemplate;
            @RestController class Search {
                JdbcTemplate jdbc;
                @GetMapping("/a") void built(@RequestParam String name) { find(name.trim()); }
                void find(String name) {
                    String sql = "SELECT * FROM users";
                    if (name != null) sql += " WHERE name = '" + name + "'";
                    jdbc.queryForList(sql);
                }
                @GetMapping("/b") void bound(String name) { jdbc.update("DELETE FROM t WHERE a = ?", name); }
                @GetMapping("/c") void number(long id) { jdbc.execute("DELETE FROM t WHERE a = " + id); }
                @GetMapping("/d") void path(@RequestBody Form form) { Files.readString(Path.of(form.getFile())); }
                @GetMapping("/e") void shell(@RequestBody Command c) { new ProcessBuilder("sh", "-c", c.line()); }
                @GetMapping("/f") void argument(String name) { new ProcessBuilder("ls", "-l", name); }
                void servlet(HttpServletRequest request) { Runtime.getRuntime().exec(request.getParameter("q")); }
                void buffer(HttpServletRequest request) {
                    StringBuilder sql = new StringBuilder();
                    sql.append("SELECT * FROM t WHERE a = ").append(request.getHeader("a"));
                    jdbc.queryForList(sql.toString());
                }
            }""",
        )
    )
    flows = {flow.symbol.name: flow for flow in graph.flows()}
    assert {name: flow.sink for name, flow in flows.items()} == {
        "find": "sql",
        "buffer": "sql",
        "path": "path",
        "shell": "shell",
        "servlet": "shell",
    }
    steps = [(step.kind, step.line - flows["find"].line) for step in flows["find"].steps]
    assert steps == [("source", -4), ("call", -4), ("argument", -4), ("text", -1), ("sink", 0)]
