package kotlin.sequences

@Complete interface Sequence<T> : Iterable<T>
class SequenceScope<T> {
    fun yield(value: T)
    fun yieldAll(values: Iterable<T>)
}

fun <T> sequence(block: SequenceScope<T>.() -> Unit): Sequence<T>
fun <T> iterator(block: SequenceScope<T>.() -> Unit): Iterator<T>
fun <T> sequenceOf(vararg items: T): Sequence<T>
fun <T> emptySequence(): Sequence<T>
fun <T> generateSequence(next: () -> T): Sequence<T>
fun <T> generateSequence(seed: T, next: (T) -> T): Sequence<T>
fun <T, R> Sequence<T>.map(transform: (T) -> R): Sequence<R>
fun <T, R> Sequence<T>.mapNotNull(transform: (T) -> R): Sequence<R>
fun <T, R> Sequence<T>.flatMap(transform: (T) -> Iterable<R>): Sequence<R>
fun <R> Sequence<*>.filterIsInstance(): Sequence<R>
fun <T> Sequence<T>.filter(predicate: (T) -> Boolean): Sequence<T>
fun <T> Sequence<T>.filterNot(predicate: (T) -> Boolean): Sequence<T>
fun <T> Sequence<T>.takeWhile(predicate: (T) -> Boolean): Sequence<T>
fun <T> Sequence<T>.take(count: Int): Sequence<T>
fun <T> Sequence<T>.drop(count: Int): Sequence<T>

// also: all any constrainOnce distinct distinctBy dropWhile filterNotNull find first firstOrNull flatten forEach
// also: ifEmpty joinTo joinToString last lastOrNull minus none orEmpty shuffled single sorted sortedBy
// also: sortedByDescending sortedDescending sortedWith toMutableSet
