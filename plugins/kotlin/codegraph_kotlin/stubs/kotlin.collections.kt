// A sequence is declared as an Iterable that keeps its own type only through the commonest steps.
package kotlin.collections

typealias MutableIterable<T> = java.lang.Iterable<T>
typealias Iterator<T> = java.util.Iterator<T>
typealias MutableIterator<T> = java.util.Iterator<T>
typealias ListIterator<T> = java.util.ListIterator<T>
typealias MutableListIterator<T> = java.util.ListIterator<T>
typealias Collection<T> = java.util.Collection<T>
typealias MutableCollection<T> = java.util.Collection<T>
typealias List<T> = java.util.List<T>
typealias MutableList<T> = java.util.List<T>
typealias Set<T> = java.util.Set<T>
typealias MutableSet<T> = java.util.Set<T>
typealias ArrayList<T> = java.util.ArrayList<T>
typealias HashSet<T> = java.util.HashSet<T>
typealias LinkedHashSet<T> = java.util.LinkedHashSet<T>
typealias ArrayDeque<T> = java.util.ArrayDeque<T>
typealias Map<K, V> = java.util.Map<K, V>
typealias MutableMap<K, V> = java.util.Map<K, V>
typealias HashMap<K, V> = java.util.HashMap<K, V>
typealias LinkedHashMap<K, V> = java.util.LinkedHashMap<K, V>
data class IndexedValue<T>(val index: Int, val value: T)

fun <T> listOf(vararg items: T): List<T>
fun <T> listOfNotNull(vararg items: T): List<T>
fun <T> mutableListOf(vararg items: T): List<T>
fun <T> arrayListOf(vararg items: T): List<T>
fun <T> emptyList(vararg items: T): List<T>
fun <T> setOf(vararg items: T): Set<T>
fun <T> setOfNotNull(vararg items: T): Set<T>
fun <T> mutableSetOf(vararg items: T): Set<T>
fun <T> hashSetOf(vararg items: T): Set<T>
fun <T> linkedSetOf(vararg items: T): Set<T>
fun <T> sortedSetOf(vararg items: T): Set<T>
fun <T> emptySet(vararg items: T): Set<T>
fun <K, V> mapOf(vararg pairs: Pair<K, V>): Map<K, V>
fun <K, V> mutableMapOf(vararg pairs: Pair<K, V>): Map<K, V>
fun <K, V> hashMapOf(vararg pairs: Pair<K, V>): Map<K, V>
fun <K, V> linkedMapOf(vararg pairs: Pair<K, V>): Map<K, V>
fun <K, V> sortedMapOf(vararg pairs: Pair<K, V>): Map<K, V>
fun <K, V> emptyMap(vararg pairs: Pair<K, V>): Map<K, V>
fun <T> List(size: Int, init: (Int) -> T): List<T>
fun <T> MutableList(size: Int, init: (Int) -> T): List<T>
fun <T> buildList(capacity: Int = 0, action: List<T>.() -> Unit): List<T>
fun <T> buildSet(capacity: Int = 0, action: Set<T>.() -> Unit): Set<T>
fun <K, V> buildMap(capacity: Int = 0, action: Map<K, V>.() -> Unit): Map<K, V>

fun <T> Iterable<T>.forEach(action: (T) -> Unit)
fun <T> Iterable<T>.forEachIndexed(action: (Int, T) -> Unit)
fun <T> Iterable<T>.onEach(action: (T) -> Unit): List<T>
fun <T, R> Iterable<T>.map(transform: (T) -> R): List<R>
fun <T, R> Iterable<T>.mapNotNull(transform: (T) -> R): List<R>
fun <T, R> Iterable<T>.mapIndexed(transform: (Int, T) -> R): List<R>
fun <T, R> Iterable<T>.mapIndexedNotNull(transform: (Int, T) -> R): List<R>
fun <T, R, C> Iterable<T>.mapTo(destination: C, transform: (T) -> R): C
fun <T, R, C> Iterable<T>.mapNotNullTo(destination: C, transform: (T) -> R): C
fun <T, R, C> Iterable<T>.flatMapTo(destination: C, transform: (T) -> R): C
fun <T, C> Iterable<T>.filterTo(destination: C, predicate: (T) -> Boolean): C
fun <T, R> Iterable<T>.flatMap(transform: (T) -> Iterable<R>): List<R>
fun <T> Iterable<Iterable<T>>.flatten(): List<T>
fun <R> Iterable<*>.filterIsInstance(): List<R>
fun <T> Iterable<T>.filter(predicate: (T) -> Boolean): List<T>
fun <T> Iterable<T>.filterNot(predicate: (T) -> Boolean): List<T>
fun <T> Iterable<T>.takeWhile(predicate: (T) -> Boolean): List<T>
fun <T> Iterable<T>.dropWhile(predicate: (T) -> Boolean): List<T>
fun <T> Iterable<T>.filterIndexed(predicate: (Int, T) -> Boolean): List<T>
fun <T> Iterable<T>.sortedBy(selector: (T) -> Any): List<T>
fun <T> Iterable<T>.sortedByDescending(selector: (T) -> Any): List<T>
fun <T> Iterable<T>.distinctBy(selector: (T) -> Any): List<T>
fun <T> Iterable<T>.filterNotNull(): List<T>
fun <T> Iterable<T>.distinct(): List<T>
fun <T> Iterable<T>.sorted(): List<T>
fun <T> Iterable<T>.sortedDescending(): List<T>
fun <T> Iterable<T>.take(count: Int): List<T>
fun <T> Iterable<T>.drop(count: Int): List<T>
fun <T> Iterable<T>.first(predicate: (T) -> Boolean = {}): T
fun <T> Iterable<T>.firstOrNull(predicate: (T) -> Boolean = {}): T
fun <T> Iterable<T>.last(predicate: (T) -> Boolean = {}): T
fun <T> Iterable<T>.lastOrNull(predicate: (T) -> Boolean = {}): T
fun <T> Iterable<T>.single(predicate: (T) -> Boolean = {}): T
fun <T> Iterable<T>.singleOrNull(predicate: (T) -> Boolean = {}): T
fun <T> Iterable<T>.find(predicate: (T) -> Boolean = {}): T
fun <T> Iterable<T>.findLast(predicate: (T) -> Boolean = {}): T
fun <T> Iterable<T>.any(predicate: (T) -> Boolean = {}): Boolean
fun <T> Iterable<T>.all(predicate: (T) -> Boolean = {}): Boolean
fun <T> Iterable<T>.none(predicate: (T) -> Boolean = {}): Boolean
fun <T> Iterable<T>.count(predicate: (T) -> Boolean = {}): Int
fun <T> Iterable<T>.indexOfFirst(predicate: (T) -> Boolean = {}): Int
fun <T> Iterable<T>.indexOfLast(predicate: (T) -> Boolean = {}): Int
fun <T> Iterable<T>.maxBy(selector: (T) -> Any): T
fun <T> Iterable<T>.minBy(selector: (T) -> Any): T
fun <T> Iterable<T>.maxByOrNull(selector: (T) -> Any): T
fun <T> Iterable<T>.minByOrNull(selector: (T) -> Any): T
fun <T, R> Iterable<T>.sumOf(selector: (T) -> R): R
fun <T, R> Iterable<T>.maxOf(selector: (T) -> R): R
fun <T, R> Iterable<T>.minOf(selector: (T) -> R): R
fun <T, R> Iterable<T>.maxOfOrNull(selector: (T) -> R): R
fun <T, R> Iterable<T>.minOfOrNull(selector: (T) -> R): R
fun <T, R> Iterable<T>.firstNotNullOf(selector: (T) -> R): R
fun <T, R> Iterable<T>.firstNotNullOfOrNull(selector: (T) -> R): R
fun <T> Iterable<T>.toList(): List<T>
fun <T> Iterable<T>.toMutableList(): List<T>
fun <T> Iterable<T>.toSet(): Set<T>
fun <T> Iterable<T>.toMutableSet(): Set<T>
fun <T> Iterable<T>.toHashSet(): Set<T>
fun <T> Iterable<T>.toSortedSet(): Set<T>
fun <T> Iterable<T>.sortedWith(comparator: Comparator<T>): List<T>
fun <T> Iterable<T>.asSequence(): Sequence<T>
fun <T> Iterable<T>.asIterable(): Iterable<T>
fun <T> Iterable<T>.withIndex(): List<IndexedValue<T>>
fun <T> Iterable<T>.partition(predicate: (T) -> Boolean): Pair<List<T>, List<T>>
fun <T> Iterable<T>.chunked(size: Int): List<List<T>>
fun <T, U> Iterable<T>.zip(other: Iterable<U>): List<Pair<T, U>>
fun <T, U, R> Iterable<T>.zip(other: Iterable<U>, transform: (T, U) -> R): List<R>
fun <T, R> Iterable<T>.fold(initial: R, operation: (R, T) -> R): R
fun <T> Iterable<T>.reduce(operation: (T, T) -> T): T
fun <T, K> Iterable<T>.groupBy(keySelector: (T) -> K): Map<K, List<T>>
fun <T, K, V> Iterable<T>.groupBy(keySelector: (T) -> K, valueTransform: (T) -> V): Map<K, List<V>>
fun <T, K> Iterable<T>.associateBy(keySelector: (T) -> K): Map<K, T>
fun <T, K, V> Iterable<T>.associateBy(keySelector: (T) -> K, valueTransform: (T) -> V): Map<K, V>
fun <T, V> Iterable<T>.associateWith(valueSelector: (T) -> V): Map<T, V>
fun <T, K, V> Iterable<T>.associate(transform: (T) -> Pair<K, V>): Map<K, V>
fun <K, V> Iterable<Pair<K, V>>.toMap(): Map<K, V>
fun <T> Iterable<T>.joinToString(
    separator: Any = "", prefix: Any = "", postfix: Any = "", limit: Int = 0, truncated: Any = "", transform: (T) -> Any = {},
): String
fun <T, A> Iterable<T>.joinTo(
    buffer: A, separator: Any = "", prefix: Any = "", postfix: Any = "", limit: Int = 0, transform: (T) -> Any = {},
): A

fun <T> Iterable<T>.reversed(): List<T>
fun <T> Iterable<T>.asReversed(): List<T>
fun <T> Iterable<T>.asList(): List<T>
fun <T> Iterable<T>.shuffled(): List<T>
fun <T> Iterable<T>.takeLast(count: Int): List<T>
fun <T> Iterable<T>.dropLast(count: Int): List<T>
fun <T> Iterable<T>.getOrNull(index: Int): T
fun <T> Iterable<T>.elementAt(index: Int): T
fun <T> Iterable<T>.removeAt(index: Int): T
fun <T> Iterable<T>.component1(): T
fun <T> Iterable<T>.component2(): T
fun <T> Iterable<T>.component3(): T
fun <T> Iterable<T>.random(): T
fun <T> Iterable<T>.maxOrNull(): T
fun <T> Iterable<T>.minOrNull(): T
fun <T> Iterable<T>.removeFirstOrNull(): T
fun <T> Iterable<T>.removeLastOrNull(): T
fun <T> Iterable<T>.sortBy(selector: (T) -> Any)
fun <T> Iterable<T>.sortByDescending(selector: (T) -> Any)
fun <T> Iterable<T>.removeAll(selector: (T) -> Any)
fun <T> Iterable<T>.retainAll(selector: (T) -> Any)
fun <C : Iterable<*>> C.plus(other: Any? = null): C
fun <C : Iterable<*>> C.minus(other: Any? = null): C
fun <C : Iterable<*>> C.ifEmpty(other: Any? = null): C
fun <C : Iterable<*>> C.copyOf(other: Any? = null): C
fun <C : Iterable<*>> C.orEmpty(): C
fun <T> Iterable<T>.getOrElse(index: Int, other: (Int) -> T): T
fun <T> Iterable<T>.toTypedArray(): Array<T>
fun Iterable<*>.isNotEmpty(): Boolean
fun <T> Iterator<T>.iterator(): Iterator<T>
fun <T> Iterator<T>.forEach(action: (T) -> Unit)
fun <T> Iterator<T>.asSequence(): Sequence<T>
val Collection<*>.size: Int
val Iterable<*>.lastIndex: Int
val Iterable<*>.indices: IntRange

val Map<*, *>.size: Int
val <K, V> Map<K, V>.keys: Set<K>
val <K, V> Map<K, V>.values: Collection<V>
val <K, V> Map<K, V>.entries: Set<Map.Entry<K, V>>
fun <K, V> Map.Entry<K, V>.component1(): K
fun <K, V> Map.Entry<K, V>.component2(): V
fun <K, V> Map<K, V>.iterator(): Iterator<Map.Entry<K, V>>
fun <K, V> Map<K, V>.asSequence(): Sequence<Map.Entry<K, V>>
fun <K, V> Map<K, V>.getValue(key: K): V
fun <K, V> Map<K, V>.getOrPut(key: K, other: () -> V): V
fun <K, V> Map<K, V>.getOrElse(key: K, other: () -> V): V
fun <K, V> Map<K, V>.forEach(action: (Map.Entry<K, V>) -> Unit)
fun <K, V> Map<K, V>.toList(): List<Pair<K, V>>
fun <K, V> Map<K, V>.filterKeys(predicate: (K) -> Boolean): Map<K, V>
fun <K, V> Map<K, V>.filterValues(predicate: (V) -> Boolean): Map<K, V>
fun <K, V, R> Map<K, V>.mapKeys(transform: (Map.Entry<K, V>) -> R): Map<R, V>
fun <K, V, R> Map<K, V>.mapValues(transform: (Map.Entry<K, V>) -> R): Map<K, R>
fun <K, V, R> Map<K, V>.flatMap(transform: (Map.Entry<K, V>) -> Iterable<R>): List<R>
fun <K, V, R> Map<K, V>.map(transform: (Map.Entry<K, V>) -> R): List<R>
fun <K, V, R> Map<K, V>.mapNotNull(transform: (Map.Entry<K, V>) -> R): List<R>
fun <K, V> Map<K, V>.filter(predicate: (Map.Entry<K, V>) -> Boolean): Map<K, V>
fun <K, V> Map<K, V>.filterNot(predicate: (Map.Entry<K, V>) -> Boolean): Map<K, V>
fun <K, V> Map<K, V>.any(predicate: (Map.Entry<K, V>) -> Boolean = {}): Boolean
fun <K, V> Map<K, V>.all(predicate: (Map.Entry<K, V>) -> Boolean = {}): Boolean
fun <K, V> Map<K, V>.none(predicate: (Map.Entry<K, V>) -> Boolean = {}): Boolean
fun <K, V> Map<K, V>.toMap(): Map<K, V>
fun <K, V> Map<K, V>.toMutableMap(): Map<K, V>
fun <K, V> Map<K, V>.toSortedMap(): Map<K, V>
fun <K, V> Map<K, V>.orEmpty(): Map<K, V>
fun <K, V> Map<K, V>.plus(other: Any): Map<K, V>
fun <K, V> Map<K, V>.minus(other: Any): Map<K, V>

// also: AbstractCollection AbstractIterator AbstractList AbstractMap AbstractMutableCollection AbstractMutableList
// also: AbstractMutableMap AbstractMutableSet AbstractSet BooleanIterator ByteIterator CharIterator DoubleIterator
// also: FloatIterator Grouping IntIterator LongIterator RandomAccess ShortIterator addAll aggregate aggregateTo
// also: asByteArray asIntArray asLongArray asShortArray asUByteArray asUIntArray asULongArray asUShortArray
// also: associateByTo associateTo associateWithTo average binarySearch binarySearchBy component4 component5 contains
// also: containsAll containsKey containsValue contentDeepEquals contentDeepHashCode contentDeepToString contentEquals
// also: contentHashCode contentToString copy copyInto copyOfRange dropLastWhile eachCount eachCountTo eachSumOf
// also: eachSumOfTo elementAtOrElse elementAtOrNull fill filterIndexedTo filterIsInstanceTo filterNotNullTo filterNotTo
// also: flatMapIndexed flatMapIndexedTo foldIndexed foldRight foldRightIndexed foldTo get getOrDefault groupByTo
// also: groupingBy indexOf intersect isEmpty isNullOrEmpty lastIndexOf mapIndexedNotNullTo mapIndexedTo mapKeysTo
// also: mapValuesTo max maxOfWith maxOfWithOrNull maxWith maxWithOrNull min minOfWith minOfWithOrNull minWith
// also: minWithOrNull minusAssign minusElement onEachIndexed plusAssign plusElement putAll randomOrNull reduceIndexed
// also: reduceIndexedOrNull reduceOrNull reduceRight reduceRightIndexed reduceRightIndexedOrNull reduceRightOrNull
// also: reduceTo remove removeFirst removeLast requireNoNulls reverse reversedArray runningFold runningFoldIndexed
// also: runningReduce runningReduceIndexed scan scanIndexed set shuffle slice sliceArray sort sortDescending sortWith
// also: sortedArray sortedArrayDescending sortedArrayWith subtract sum sumBy sumByDouble sumEachByDouble
// also: sumEachByDoubleTo sumEachByLong sumEachByLongTo takeLastWhile toBooleanArray toByteArray toCharArray
// also: toCollection toDoubleArray toFloatArray toIntArray toLongArray toPair toProperties toShortArray toString
// also: toUByteArray toUIntArray toULongArray toUShortArray union unzip windowed withDefault zipWithNext
