package kotlin.concurrent

fun <L, R> L.withLock(action: () -> R): R
