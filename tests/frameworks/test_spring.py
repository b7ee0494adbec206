"""Spring beyond controllers: settings, security, functional routes, data access. And JAX-RS."""

import pytest

IMPORTS = "package app;\nimport java.util.*;\nimport jakarta.persistence.*;\n" + "".join(
    f"import org.springframework.{name};\n"
    for name in (
        "stereotype.Component",
        "stereotype.Controller",
        "context.annotation.Bean",
        "core.Ordered",
        "core.annotation.Order",
        "http.HttpMethod",
        "security.config.annotation.web.builders.HttpSecurity",
        "web.bind.annotation.*",
    )
)
RESOURCES = "src/main/resources"


def java(folder="", imports=IMPORTS, **classes):
    return {f"{folder}src/main/java/app/{name}.java": imports + text for name, text in classes.items()}


def effects(graph, kind):
    return {(effect.symbol.qualified_name, effect.text) for effect in graph.effects(kind)}


def statements(graph):
    found = {}
    for effect in graph.effects("sql"):
        found.setdefault(effect.symbol.name, set()).update(
            f"{effect.verb} {table}" for table in effect.tables
        )
    return found


def test_settings_give_prefixes_placeholders_and_variables(build, table):
    yaml = """
        server.servlet.contextPath: /shop
        version: @project.version@
        spring: {profiles: {active: "${PROFILE:live}"}}
        api: {root: /v1, loop: "${api.loop}"}
        mail: {smtp-host: "${SMTP_HOST:localhost}"}
        ---
        spring.config.activate.on-profile: live
        api.root: /v2
        ---
        spring.config.activate.on-profile: staging
        api.root: /v3
    """
    files = java(
        Api="""
        @RestController class Api {
            @org.springframework.beans.factory.annotation.Value("${mail.smtp-host}") String host;
            @GetMapping("${api.root}/${api.leaf}/${api.missing:all}") void list() {}
            @GetMapping("/loop${api.loop}") void loop() {}
        }""",
        Pages="""
        @Controller class Pages {
            @GetMapping("/home") String home(boolean known) { return known ? "pages/home :: body" : "redirect:/"; }
            @GetMapping("/text") @ResponseBody String text() { return "plain"; }
        }""",
        Config="""
        import org.springframework.web.method.HandlerTypePredicate;
        class Config {
            void paths(org.springframework.web.servlet.config.annotation.PathMatchConfigurer paths) {
                paths.addPathPrefix("/rest", HandlerTypePredicate.forAnnotation(RestController.class));
            }
        }""",
        Mail="""
        @org.springframework.boot.context.properties.ConfigurationProperties(prefix = "mail")
        record Mail(String smtpHost, Retry retry) { record Retry(int limit) {} }""",
    )
    files |= {
        f"{RESOURCES}/application.yml": yaml,
        f"{RESOURCES}/application.properties": "# api.leaf=no\r\napi.leaf = items\r\n",
    }
    files["src/test/java/app/ApiTest.java"] = """
        import static org.springframework.test.web.servlet.request.MockMvcRequestBuilders.get;
        class ApiTest { void home() { get("/home"); } }"""
    graph = build(files)
    assert set(table(graph)) == {
        "GET /shop/rest/v2/items/all list",
        "GET /shop/rest/loop{?} loop",
        "GET /shop/home home",
        "GET /shop/text text",
    }
    assert [hit.symbol.qualified_name for hit in graph.callers("Pages.home")] == ["ApiTest.home"]
    assert effects(graph, "template") == {("Pages.home", "pages/home")}
    assert effects(graph, "env") == {
        ("Api.host", "SMTP_HOST"),
        ("Mail.smtpHost", "SMTP_HOST"),
        ("Mail.smtpHost", "MAIL_SMTPHOST"),
        ("Mail.Retry.limit", "MAIL_RETRY_LIMIT"),
    }


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("yml", 'a: "\\${ROOT:/v1}"\nb: "/@api.name@"\nc: @c@-@VERSION@\nd: [@d@]\ne: \\${a}/e'),
        ("properties", "a=\\${ROOT:/v1}\nb=/@api.name@\nc=@c@-@VERSION@\ne=\\${a}/e"),
    ],
)
def test_settings_are_read_as_the_build_leaves_them(build, table, name, text):
    files = java(
        Api="""
        @RestController class Api {
            @org.springframework.beans.factory.annotation.Value("${a}${c}") String both;
            @GetMapping("${b}/x") void built() {}
            @GetMapping("${e}") void escaped() {}
        }"""
    )
    files |= {f"{RESOURCES}/application.{name}": text, "src/test/resources/application.yml": "unused: ["}
    graph = build(files)
    assert set(table(graph)) == {"GET /{?}/x built", "GET /v1/e escaped"}
    assert effects(graph, "env") == {("Api.both", "ROOT")} and not graph.diagnostics


SITE = """
    @RestController class Site {
        @GetMapping("/posts/{id}") void show() {}
        @DeleteMapping("/posts/{id}") void remove() {}
        @GetMapping("/admin") void admin() {}
        @PostMapping("/hooks/pay") void hook() {}
    }"""


def test_the_first_chain_and_its_first_rule_guard_a_route(build, table):
    chains = """
        class Security {
            @Bean Object site(HttpSecurity http) {
                http.csrf(c -> c.disable()).authorizeHttpRequests(auth -> {
                    auth.requestMatchers(HttpMethod.GET, "/posts/*").permitAll();
                    auth.requestMatchers("/admin/**").hasRole("ADMIN").anyRequest().authenticated();
                }).addFilterBefore(new Token(), Object.class);
                return http.build();
            }
            @Bean @Order(1) Object hooks(HttpSecurity http) {
                return http.securityMatcher("/hooks/**").authorizeHttpRequests(a -> a.anyRequest().permitAll()).build();
            }
            @Bean Object audit() {
                var bean = new org.springframework.boot.web.servlet.FilterRegistrationBean<>(new Audit());
                bean.addUrlPatterns("/admin/*");
                bean.setOrder(-5);
                return bean;
            }
        }"""
    filter = "class {} implements jakarta.servlet.Filter {{ public void doFilter() {{}} }}"
    pom = "<project><artifactId>{}</artifactId><dependencies>{}</dependencies></project>"
    files = {
        **java("guard/", Security=chains, Token=filter.format("Token"), Audit=filter.format("Audit")),
        **java(
            "web/",
            Site=SITE,
            Main="@org.springframework.boot.autoconfigure.SpringBootApplication class Main {}",
        ),
        **java("web/", Early="@Component @Order(Ordered.HIGHEST_PRECEDENCE + 1) " + filter.format("Early")),
        **java("web/", Late="@Component " + filter.format("Late")),
        "guard/pom.xml": pom.format("guard", ""),
        "web/pom.xml": pom.format("web", "<dependency><artifactId>guard</artifactId></dependency>"),
    }
    assert table(build(files), lambda s: s.qualified_name.removesuffix(".doFilter").rpartition(".")[2]) == {
        "GET /posts/{id} show": ["Early", "Token", "Late"],
        "DELETE /posts/{id} remove": ["Early", "Token", "authenticated", "Late"],
        "GET /admin admin": ["Early", "Token", "authenticated", "hasRole", "Audit", "Late"],
        "POST /hooks/pay hook": ["Early", "Late"],
    }


def test_a_rule_that_cannot_be_read_leaves_later_guards_in_doubt(build):
    adapter = """
        class Security extends org.springframework.security.config.annotation.web.configuration.WebSecurityConfigurerAdapter {
            String[] open;
            protected void configure(HttpSecurity http) {
                http.csrf().disable().authorizeRequests().antMatchers("/admin").hasRole("A")
                    .antMatchers(open).permitAll().anyRequest().authenticated();
            }
        }"""
    routes = build(java(Site=SITE, Security=adapter)).routes()
    assert {r.handler.name: (r.middleware[-1].name, r.incomplete) for r in routes} == {
        "admin": ("hasRole", False),
        **dict.fromkeys(("show", "remove", "hook"), ("authenticated", True)),
    }


def test_functional_routes(build, table):
    imports = """
        import static org.springframework.web.servlet.function.RequestPredicates.*;
        import static org.springframework.web.servlet.function.RouterFunctions.*;
        import org.springframework.web.servlet.function.*;"""
    routes = """
        class Routes {
            @Bean RouterFunction<ServerResponse> built(People people) {
                return route().GET("/health", request -> people.ping())
                    .path("/people", inner -> inner.GET("/{id}", accept(null), people::show).filter(people::check)
                        .nest(accept(null), more -> more.POST(people::add)))
                    .add(legacy(people)).build();
            }
            RouterFunction<ServerResponse> legacy(People people) {
                return nest(path("/old"), route(GET("/a").and(accept(null)), people::show).filter(people::check)
                    .andRoute(PUT("/b").or(PATCH("/b")), people::add));
            }
        }"""
    people = "class People { Object ping() {} Object show(Object r) {} Object add(Object r) {} Object check(Object r, Object n) {} }"
    graph = build(java(Routes=imports + routes, People=people))
    assert table(graph) == {
        "GET /health <GET /health>": [],
        "GET /people/{id} show": ["check"],
        "POST /people add": ["check"],
        "GET /old/a show": ["check"],
        "PUT /old/b add": [],
        "PATCH /old/b add": [],
    }
    assert [route.name for route in graph.impact("People.ping").routes] == ["GET /health"]


def test_jax_rs(build, table):
    files = java(
        imports="package app;\nimport jakarta.ws.rs.*;\nimport jakarta.annotation.security.*;\n",
        App='@ApplicationPath("api") class App {}',
        Signed="@NameBinding @interface Signed {}",
        Check="@Signed class Check implements jakarta.ws.rs.container.ContainerRequestFilter { public void filter(Object c) {} }",
        Books="""
        @Path("books") @RolesAllowed("reader") class Books {
            @GET @PermitAll void list() {}
            @DELETE @Path("{id: \\\\d+}") @Signed void remove() {}
            @Path("{id}/pages") Pages pages() { return null; }
        }
        class Pages { @GET @Path("/{number}") void page() {} }""",
        ShopsApi='@Path("/shops") interface ShopsApi { @POST void open(); }',
        Shops="class Shops implements ShopsApi { public void open() {} }",
    )
    graph = build({**files, "build.gradle": "implementation 'jakarta.ws.rs:jakarta.ws.rs-api'"})
    assert table(
        graph, lambda symbol: symbol.qualified_name.removeprefix("jakarta.annotation.security.")
    ) == {
        "GET /api/books Books.list": [],
        "DELETE /api/books/{id: \\d+} Books.remove": ["Check.filter", "RolesAllowed"],
        "GET /api/books/{id}/pages/{number} Pages.page": [],
        "POST /api/shops Shops.open": [],
    }
    assert graph.endpoint("DELETE /api/books/7").route.handler.name == "remove"


def test_jpa_and_spring_data(build):
    files = java(
        imports="package app;\nimport java.util.*;\nimport jakarta.persistence.*;\n",
        Order="""
        @Entity @Table(name = "orders") class Order {
            @ManyToOne Buyer buyer;
            @OneToMany(cascade = CascadeType.ALL) List<OrderLine> lines;
            @ManyToMany @JoinTable(name = "order_tags") Set<Tag> tags;
            void pay() {}
        }
        @Entity class OrderLine {} @Entity class Tag {} @Entity class Buyer {} @Entity class Firm extends Buyer {}""",
        Orders="""
        import org.springframework.data.jpa.repository.Query;
        interface Orders extends org.springframework.data.jpa.repository.JpaRepository<Order, Long> {
            long countByBuyer(Buyer buyer);
            @Query("select o from Order o left join fetch o.tags") List<Order> tagged();
            @Query("delete from OrderLine l") void prune();
        }""",
        Shop="""
        class Shop {
            Orders orders; EntityManager manager; Set<Order> cart;
            void load() { orders.findById(1L).get().pay(); }
            void drop() { orders.deleteById(1L); }
            void found(Firm firm) { manager.persist(firm); cart.remove(null); }
            void tags() { manager.createQuery("SELECT t FROM Tag t").getResultList(); }
            void first() { manager.find(Order.class, 1).pay(); }
        }""",
    )
    graph = build({**files, "pom.xml": "<project><parent>spring-boot-starter-parent</parent></project>"})
    assert statements(graph) == {
        "countByBuyer": {"SELECT orders"},
        "tagged": {"SELECT orders", "SELECT buyer", "SELECT order_tags", "SELECT tag"},
        "prune": {"DELETE order_line"},
        **{name: {"SELECT orders", "SELECT buyer"} for name in ("load", "first")},
        "drop": {"DELETE orders", "DELETE order_line"},
        "found": {"INSERT buyer"},
        "tags": {"SELECT tag"},
    }
    assert {hit.symbol.name for hit in graph.callers("Order.pay")} == {"load", "first"}


def test_mybatis(build):
    xml = """<mapper namespace="app.Pets">
        <sql id="from">from pets p left join owners o on o.id = p.owner</sql>
        <select id="search">select * <include refid="from"/>
            <where><if test="n != null">and name = #{n}</if> and id in
            <foreach open="(" close=")" item="i">#{i}</foreach></where> order by ${order}</select>
        <update id="rename">update pets <set><if test="n">name = #{n},</if></set></update>
    </mapper>"""
    files = java(
        Pets="interface Pets { List<String> search(); void rename(); void other(); }",
        VisitLog="class VisitLog {}",
        Visits="interface Visits extends com.baomidou.mybatisplus.core.mapper.BaseMapper<VisitLog> {}",
        Desk="""
        class Desk extends com.baomidou.mybatisplus.extension.service.impl.ServiceImpl<Visits, VisitLog> {
            void add() { baseMapper.insert(null); }
            void all() { list(); }
        }""",
    )
    graph = build(
        {**files, f"{RESOURCES}/mappers/any.xml": xml, "notes.xml": "<broken", "build.gradle": "mybatis"}
    )
    assert statements(graph) == {
        "search": {"SELECT pets", "SELECT owners"},
        "rename": {"UPDATE pets"},
        "add": {"INSERT visit_log"},
        "all": {"SELECT visit_log"},
    }
    assert ("Pets.rename", "update pets set name = ?") in effects(graph, "sql")


def test_what_strings_and_service_files_name(build):
    files = java(
        imports="package app;\nimport org.junit.jupiter.params.provider.*;\n",
        Codec="interface Codec { static void all() { java.util.ServiceLoader.load(Codec.class); } }",
        Zip="class Zip implements Codec { Zip() {} Zip(int level) {} static class Fast implements Codec {} }",
        Rar="class Rar implements Codec {}",
        Driver="class Driver implements java.sql.Driver {}",
        Samples="class Samples { static Object sizes() { return null; } }",
        ZipTest="""
        class ZipTest {
            static Object levels; static Object names() { return null; }
            class Inner { @MethodSource({"names", "app.Samples#sizes"}) @FieldSource("levels") void packs(int a) {} }
            @org.testng.annotations.DataProvider(name = "rows") Object table() { return null; }
            @org.testng.annotations.Test(dataProvider = "rows") void unpacks(int a) {}
        }""",
    )
    files[f"{RESOURCES}/META-INF/services/app.Codec"] = "app.Zip\r\napp.Zip$Fast # quick\n# app.Rar\n"
    files[f"{RESOURCES}/META-INF/services/java.sql.Driver"] = "app.Driver"
    graph = build(files)

    def named_by(ref):
        edges = graph.edges(confidence="possible")
        source = graph.symbol(ref).id
        return {
            edge.target.partition("::")[2]
            for edge in edges
            if edge.source == source and edge.confidence == "possible"
        }

    assert named_by("Codec.all") == {"Zip", "Zip.Zip()", "Zip.Fast"}
    assert named_by("packs") == {"ZipTest.names", "Samples.sizes", "ZipTest.levels"}
    assert named_by("unpacks") == {"ZipTest.table"}
    assert {"Rar", "Zip", "Driver"} & {hit.symbol.name for hit in graph.unused(library=False)} == {"Rar"}
