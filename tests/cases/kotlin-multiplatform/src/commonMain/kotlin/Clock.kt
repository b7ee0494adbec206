package time

expect class Clock() {
    fun tick()
}
expect fun now(): Long

fun stamp() = now()  // calls: src/commonMain/kotlin/Clock.kt::now; never: src/jvmMain/kotlin/Clock.kt::now
