package io.ktor.client.request

import io.ktor.client.HttpClient
import io.ktor.client.statement.HttpResponse

fun HttpClient.get(urlString: Any = "", block: HttpRequestBuilder.() -> Unit = {}): HttpResponse
fun HttpClient.post(urlString: Any = "", block: HttpRequestBuilder.() -> Unit = {}): HttpResponse
fun HttpClient.put(urlString: Any = "", block: HttpRequestBuilder.() -> Unit = {}): HttpResponse
fun HttpClient.patch(urlString: Any = "", block: HttpRequestBuilder.() -> Unit = {}): HttpResponse
fun HttpClient.delete(urlString: Any = "", block: HttpRequestBuilder.() -> Unit = {}): HttpResponse
fun HttpClient.head(urlString: Any = "", block: HttpRequestBuilder.() -> Unit = {}): HttpResponse
fun HttpClient.options(urlString: Any = "", block: HttpRequestBuilder.() -> Unit = {}): HttpResponse
class HttpRequestBuilder
