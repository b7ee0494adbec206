package time

fun main() {
    now()  // calls: src/jsMain/kotlin/Clock.kt::now; never: src/jvmMain/kotlin/Clock.kt::now
    Clock().tick()  // calls: src/jsMain/kotlin/Clock.kt::Clock.tick; never: src/commonMain/kotlin/Clock.kt::Clock.tick
}
