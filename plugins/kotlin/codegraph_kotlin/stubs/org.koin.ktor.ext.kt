package org.koin.ktor.ext

fun <T> Any.inject(qualifier: Any? = null, parameters: () -> Any = {}): Lazy<T>
