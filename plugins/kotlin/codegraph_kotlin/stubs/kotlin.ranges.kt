package kotlin.ranges

interface ClosedRange<T> {
    val start: T
    val endInclusive: T
}
class IntRange : Iterable<Int>, ClosedRange<Int> {
    val first: Int
    val last: Int
    fun step(step: Int): IntRange
}
class LongRange : Iterable<Long>, ClosedRange<Long>
class CharRange : Iterable<Char>, ClosedRange<Char>

fun Int.rangeTo(other: Any): IntRange
fun Int.rangeUntil(other: Int): IntRange
fun Int.until(other: Any): IntRange
fun Int.downTo(other: Int): IntRange
fun Long.rangeTo(other: Any): LongRange
fun Long.until(other: Any): LongRange
fun Char.rangeTo(other: Char): CharRange
fun <T> T.coerceAtLeast(vararg bounds: Any): T
fun <T> T.coerceAtMost(vararg bounds: Any): T
fun <T> T.coerceIn(vararg bounds: Any): T

// also: CharProgression CharRange ClosedFloatingPointRange IntProgression IntRange LongProgression LongRange
// also: OpenEndRange UIntProgression UIntRange ULongProgression ULongRange reversed
