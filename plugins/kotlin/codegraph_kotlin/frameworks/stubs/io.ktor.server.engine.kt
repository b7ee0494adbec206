package io.ktor.server.engine

fun embeddedServer(
    factory: Any, port: Any = 0, host: Any = "", watchPaths: Any = "", configure: Any = {},
    module: io.ktor.server.application.Application.() -> Unit = {},
): EmbeddedServer
class EmbeddedServer
