package io.ktor.server.testing

class ApplicationTestBuilder {
    val client: io.ktor.client.HttpClient
    fun createClient(block: Any): io.ktor.client.HttpClient
    fun application(block: io.ktor.server.application.Application.() -> Unit)
    fun routing(configuration: io.ktor.server.routing.Route.() -> Unit)
}

fun testApplication(context: Any? = null, block: ApplicationTestBuilder.() -> Unit)
