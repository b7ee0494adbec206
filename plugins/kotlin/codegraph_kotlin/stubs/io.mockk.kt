package io.mockk

fun <T> mockk(name: String = "", relaxed: Boolean = false, relaxUnitFun: Boolean = false, block: T.() -> Unit = {}): T
fun <T> spyk(original: T = null, recordPrivateCalls: Boolean = false, block: T.() -> Unit = {}): T
