package time

fun main() {
    now()  // calls: src/jvmMain/kotlin/Clock.kt::now; never: src/jsMain/kotlin/Clock.kt::now
    Clock().tick()  // calls: src/jvmMain/kotlin/Clock.kt::Clock.tick; never: src/commonMain/kotlin/Clock.kt::Clock.tick
}
