package app

object Clock {
    @Deprecated("", level = DeprecationLevel.HIDDEN)
    fun now() = 0
    fun now(zone: Int = 0) = zone
}

fun time() = Clock.now()  // calls: app/Clock.kt::Clock.now(Int); never: app/Clock.kt::Clock.now()
