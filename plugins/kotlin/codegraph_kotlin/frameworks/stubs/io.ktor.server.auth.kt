package io.ktor.server.auth

import io.ktor.server.application.ApplicationCall
import io.ktor.server.routing.Route

fun Route.authenticate(vararg names: Any?, optional: Boolean = false, strategy: Any = "", build: Route.() -> Unit): Route
fun <P> ApplicationCall.principal(provider: String = ""): P
