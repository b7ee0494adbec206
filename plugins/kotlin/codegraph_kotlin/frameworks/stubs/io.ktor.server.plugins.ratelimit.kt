package io.ktor.server.plugins.ratelimit

import io.ktor.server.routing.Route

fun Route.rateLimit(configuration: Any? = null, build: Route.() -> Unit): Route
