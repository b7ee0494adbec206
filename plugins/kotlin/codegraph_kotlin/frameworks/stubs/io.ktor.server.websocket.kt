package io.ktor.server.websocket

fun io.ktor.server.routing.Route.webSocket(path: String = "", protocol: String = "", handler: DefaultWebSocketServerSession.() -> Unit)
interface DefaultWebSocketServerSession {
    val call: io.ktor.server.application.ApplicationCall
}
