package io.ktor.server.routing

import io.ktor.server.application.*

interface Route {
    val application: Application
    fun createChild(selector: Any): Route
    fun handle(body: RoutingContext.() -> Unit)
}
interface Routing : Route
class RoutingNode : Route
class RoutingCall : ApplicationCall
class RoutingContext {
    val call: RoutingCall
    val application: Application
}

fun Application.routing(configuration: Routing.() -> Unit): Routing
fun Route.route(path: Any, method: Any? = null, build: Route.() -> Unit): Route
fun Route.method(vararg selectors: Any, build: Route.() -> Unit): Route
fun Route.accept(vararg selectors: Any, build: Route.() -> Unit): Route
fun Route.contentType(vararg selectors: Any, build: Route.() -> Unit): Route
fun Route.header(vararg selectors: Any, build: Route.() -> Unit): Route
fun Route.host(vararg selectors: Any, build: Route.() -> Unit): Route
fun Route.port(vararg selectors: Any, build: Route.() -> Unit): Route
fun Route.param(vararg selectors: Any, build: Route.() -> Unit): Route
fun Route.optionalParam(vararg selectors: Any, build: Route.() -> Unit): Route
fun <T> Route.get(path: Any = "", body: RoutingContext.(T) -> Unit): Route
fun <T> Route.post(path: Any = "", body: RoutingContext.(T) -> Unit): Route
fun <T> Route.put(path: Any = "", body: RoutingContext.(T) -> Unit): Route
fun <T> Route.patch(path: Any = "", body: RoutingContext.(T) -> Unit): Route
fun <T> Route.delete(path: Any = "", body: RoutingContext.(T) -> Unit): Route
fun <T> Route.head(path: Any = "", body: RoutingContext.(T) -> Unit): Route
fun <T> Route.options(path: Any = "", body: RoutingContext.(T) -> Unit): Route
