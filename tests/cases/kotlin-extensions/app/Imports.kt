package app

import outside.Clock

fun tick() = Clock.now()  // external: outside.Clock.now; never: app/Clock.kt::Clock.now(Int)
