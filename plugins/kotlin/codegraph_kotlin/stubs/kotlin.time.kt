package kotlin.time

class Duration : Comparable<Duration> {
    val inWholeSeconds: Long
    val inWholeMilliseconds: Long
    fun plus(other: Duration): Duration
    fun minus(other: Duration): Duration
    companion object {
        val Number.nanoseconds: Duration
        val Number.milliseconds: Duration
        val Number.seconds: Duration
        val Number.minutes: Duration
        val Number.hours: Duration
        val Number.days: Duration
    }
}
class Instant : Comparable<Instant> {
    val epochSeconds: Long
    fun toEpochMilliseconds(): Long
    fun plus(duration: Duration): Instant
    fun minus(duration: Duration): Instant
    fun minus(other: Instant): Duration
    companion object {
        fun parse(input: CharSequence): Instant
        fun fromEpochSeconds(epochSeconds: Long, nanosecondAdjustment: Long = 0): Instant
        fun fromEpochMilliseconds(epochMilliseconds: Long): Instant
    }
}
interface Clock {
    fun now(): Instant
    object System : Clock
}

fun measureTime(block: () -> Unit): Duration
