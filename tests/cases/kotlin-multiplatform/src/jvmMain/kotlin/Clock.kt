package time

actual class Clock {
    actual fun tick() {}
}
actual fun now() = 0L
