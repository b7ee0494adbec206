package io.ktor.server.resources

import io.ktor.server.routing.*

fun <T> Route.get(body: RoutingContext.(T) -> Unit): Route
fun <T> Route.post(body: RoutingContext.(T) -> Unit): Route
fun <T> Route.put(body: RoutingContext.(T) -> Unit): Route
fun <T> Route.patch(body: RoutingContext.(T) -> Unit): Route
fun <T> Route.delete(body: RoutingContext.(T) -> Unit): Route
fun <T> Route.head(body: RoutingContext.(T) -> Unit): Route
fun <T> Route.options(body: RoutingContext.(T) -> Unit): Route
