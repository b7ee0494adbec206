package kotlinx.coroutines.flow

interface Flow<T> {
    fun collect(action: (T) -> Unit = {})
}
interface StateFlow<T> : Flow<T> {
    val value: T
}
interface MutableStateFlow<T> : StateFlow<T>

fun <T> MutableStateFlow(value: T): MutableStateFlow<T>
fun <T> flowOf(vararg items: T): Flow<T>
fun <T> MutableStateFlow<T>.update(change: (T) -> T)
fun <T> StateFlow<T>.asStateFlow(): StateFlow<T>
fun <T> Flow<T>.toList(): List<T>
fun <T> Flow<T>.onEach(action: (T) -> Unit): Flow<T>
fun <T> Flow<T>.filter(predicate: (T) -> Boolean): Flow<T>
fun <T, R> Flow<T>.map(transform: (T) -> R): Flow<R>
fun <T, R> Flow<T>.mapNotNull(transform: (T) -> R): Flow<R>
fun <T> Flow<T>.first(predicate: (T) -> Boolean = {}): T
fun <T> Flow<T>.firstOrNull(predicate: (T) -> Boolean = {}): T
fun <T> Flow<T>.single(predicate: (T) -> Boolean = {}): T
