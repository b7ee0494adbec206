package io.ktor.server.sessions

interface CurrentSession

val io.ktor.server.application.ApplicationCall.sessions: CurrentSession
fun <T> CurrentSession.get(): T
