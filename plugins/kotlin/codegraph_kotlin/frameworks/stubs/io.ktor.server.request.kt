package io.ktor.server.request

import io.ktor.server.application.ApplicationCall

fun <T> ApplicationCall.receive(type: Any? = null): T
fun <T> ApplicationCall.receiveNullable(): T
fun ApplicationCall.receiveText(): String
fun ApplicationCall.receiveParameters(): io.ktor.http.Parameters
