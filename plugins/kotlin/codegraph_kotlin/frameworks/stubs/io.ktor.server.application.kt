package io.ktor.server.application

class Application : kotlinx.coroutines.CoroutineScope
interface ApplicationCall {
    val application: Application
}

fun <P> P.install(plugin: Any, configure: Any = {})
