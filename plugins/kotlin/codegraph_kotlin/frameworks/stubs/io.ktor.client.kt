package io.ktor.client

class HttpClient
