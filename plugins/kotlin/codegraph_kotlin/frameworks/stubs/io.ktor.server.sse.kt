package io.ktor.server.sse

fun io.ktor.server.routing.Route.sse(path: String = "", serialize: Any = {}, handler: ServerSSESession.() -> Unit)
interface ServerSSESession
