package org.mockito.kotlin

fun <T> mock(stubbing: Any = {}): T
fun <T> spy(value: T): T
fun <T> verify(mock: T, mode: Any? = null): T
