"""Ktor, and the rules that Kotlin shares with Java: Spring, JPA and JUnit."""

from textwrap import dedent

import pytest

import codegraph

MAIN, TEST = "src/main/kotlin/app", "src/test/kotlin/app"
SPRING = """
    package app
    import jakarta.persistence.*
    import org.springframework.context.annotation.Bean
    import org.springframework.data.jpa.repository.JpaRepository
    import org.springframework.http.HttpMethod
    import org.springframework.security.config.annotation.web.builders.HttpSecurity
    import org.springframework.security.config.annotation.web.invoke
    import org.springframework.web.bind.annotation.*
    import org.springframework.web.reactive.function.server.coRouter

    const val API = "/api"

    @Entity @Table(name = "orders")
    class Order(@Id val id: Long, @ManyToOne val buyer: Buyer)
    @Entity class Buyer(@Id val id: Long)
    interface Orders : JpaRepository<Order, Long> {
        fun findByBuyer(buyer: Buyer): List<Order>
    }

    @RestController
    @RequestMapping("$API/orders")
    class OrderController(private val orders: Orders) {
        @GetMapping("", "/all")
        fun list(buyer: Buyer) = orders.findByBuyer(buyer)
        @RequestMapping(path = ["/{id}"], method = [RequestMethod.DELETE])
        fun remove(@PathVariable id: Long) { orders.deleteById(id) }
    }

    class Stock { fun show(request: Any) = request }
    @Bean fun routes(stock: Stock) = coRouter {
        "/stock".nest {
            GET("/{id}", stock::show)
            filter { request, next -> next(request) }
        }
        POST("/ping") { }
    }

    class Security {
        @Bean
        fun chain(http: HttpSecurity): Any {
            http {
                authorizeHttpRequests {
                    authorize("/api/orders/all", permitAll)
                    authorize(HttpMethod.DELETE, "/api/**", hasRole("ADMIN"))
                    authorize(anyRequest, authenticated)
                }
            }
            return http.build()
        }
    }
"""
KTOR = '''
    package app
    import io.ktor.http.*
    import io.ktor.resources.*
    import io.ktor.server.application.*
    import io.ktor.server.auth.*
    import io.ktor.server.resources.*
    import io.ktor.server.routing.*

    @Resource("/books") class Books {
        @Resource("{isbn}") class One(val parent: Books, val isbn: String)
    }

    fun Application.module(db: java.sql.Statement) {
        routing {
            get("/health") { System.getenv("REGION") }
            route("v1") {
                authenticate("jwt") { users(db) }
                authenticate(optional = true) { get<Books.One> { } }
                staff { delete("/cache") { } }
                route("/echo", HttpMethod.Put) { handle { } }
            }
        }
    }

    fun Route.users(db: java.sql.Statement) = route("/users") {
        get("{id}") {
            val id = call.parameters["id"]
            db.executeQuery("""
                SELECT * FROM users WHERE id = $id
            """.trimIndent())
        }
        post { enrol() }
    }

    fun Route.staff(build: Route.() -> Unit) = route("/staff") { build() }
    fun enrol() {}
    private fun forgotten() {}
    class Login(val name: String) {
        constructor(id: Int) : this("$id")
    }
    fun anonymous() = Login(0)
'''
TESTS = """
    package app
    import io.ktor.client.request.*
    import io.ktor.server.testing.*
    import kotlin.test.Test

    class UsersTest {
        @Test fun `enrols a user`() = testApplication { client.post("/v1/users") }
        @Test fun health() = testApplication { client.get("/health") }
    }
"""


@pytest.fixture(scope="module")
def graph():
    files = {
        "web/build.gradle.kts": "",
        f"web/{MAIN}/Web.kt": KTOR,
        f"web/{TEST}/UsersTest.kt": TESTS,
        f"web/{MAIN}/Db.kt": "import org.jetbrains.exposed.sql.Table",
        "shop/pom.xml": "<project><artifactId>spring-boot-shop</artifactId></project>",
        f"shop/{MAIN}/Shop.kt": SPRING,
    }
    found = codegraph.index_sources({path: dedent(text).lstrip("\n") for path, text in files.items()})
    assert list(found.diagnostics) == []
    return found


def guards(graph, project):
    routes = [route for route in graph.routes() if route.file.startswith(project)]
    return {route.name: [each.name for each in route.middleware] for route in routes}


def test_ktor_routes_have_the_prefixes_and_guards_of_the_blocks_around_them(graph):
    assert guards(graph, "web") == {
        "GET /health": [],
        "GET /v1/books/{isbn}": [],
        "PUT /v1/echo": [],
        "DELETE /v1/staff/cache": ["staff"],
        "POST /v1/users": ["authenticate"],
        "GET /v1/users/{id}": ["authenticate"],
    }


def test_spring_routes_have_the_guards_of_the_security_dsl(graph):
    assert guards(graph, "shop") == {
        "GET /api/orders": ["authenticated"],
        "GET /api/orders/all": [],
        "DELETE /api/orders/{id}": ["authenticated", "hasRole"],
        "GET /stock/{id}": ["authenticated", "<filter>"],
        "POST /ping": ["authenticated"],
    }


def test_tables_come_from_entities_and_from_sql(graph):
    users = {
        table.name: ({each.name for each in table.readers}, {each.name for each in table.writers})
        for table in graph.tables()
    }
    assert users == {
        "orders": ({"findByBuyer"}, {"remove"}),
        "buyer": ({"findByBuyer"}, set()),
        "users": ({"<GET {id}>"}, set()),
    }


def test_effects_and_flows_are_read_through_templates(graph):
    assert [effect.text for effect in graph.effects("env")] == ["REGION"]
    assert [(flow.source, flow.sink) for flow in graph.flows()] == [("request", "sql")]


def test_a_request_leads_from_a_test_to_its_handler(graph):
    assert graph.tests("enrol").commands == [
        ["gradle", "-p", "./web", "test", "--tests", "UsersTest.enrols a user"]
    ]


def test_a_secondary_constructor_has_its_callers(graph):
    assert [hit.symbol.name for hit in graph.callers("Login.Login")] == ["anonymous"]


def test_only_what_nothing_uses_is_surely_unused(graph):
    assert [each.symbol.name for each in graph.unused() if each.grade != "possible"] == ["forgotten"]


def test_a_framework_with_no_rules_is_a_blind_spot(graph):
    assert graph.blind_spots().frameworks == ("Exposed",)
