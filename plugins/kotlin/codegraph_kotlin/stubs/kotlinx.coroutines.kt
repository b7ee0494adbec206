package kotlinx.coroutines

interface CoroutineScope
interface Job
interface Deferred<T> : Job {
    fun await(): T
}

fun CoroutineScope(context: Any): CoroutineScope
fun <T> runBlocking(context: Any? = null, block: CoroutineScope.() -> T): T
fun <T> coroutineScope(block: CoroutineScope.() -> T): T
fun <T> supervisorScope(block: CoroutineScope.() -> T): T
fun <T> withContext(context: Any, block: CoroutineScope.() -> T): T
fun <T> withTimeout(context: Any, block: CoroutineScope.() -> T): T
fun <T> withTimeoutOrNull(context: Any, block: CoroutineScope.() -> T): T
fun <S> S.launch(context: Any? = null, start: Any? = null, block: CoroutineScope.() -> Unit): Job
fun <S, T> S.async(context: Any? = null, start: Any? = null, block: CoroutineScope.() -> T): Deferred<T>
fun <T> Iterable<Deferred<T>>.awaitAll(): List<T>
