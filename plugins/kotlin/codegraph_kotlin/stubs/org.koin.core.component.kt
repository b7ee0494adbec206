package org.koin.core.component

fun <T> Any.inject(qualifier: Any? = null, parameters: () -> Any = {}): Lazy<T>
