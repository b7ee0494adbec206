// The prelude. Kotlin's types are Java's, and a name that is not here comes from java.lang.
// Functions are declared only where they carry a type. Each `also` comment lists other names of the package.
package kotlin

typealias Any = Object
typealias Nothing = `$null`
typealias Boolean = `$boolean`
typealias Char = `$char`
typealias Byte = `$byte`
typealias Short = `$short`
typealias Int = `$int`
typealias Long = `$long`
typealias Float = `$float`
typealias Double = `$double`
typealias Array<T> = `$array`<T>
typealias BooleanArray = `$array`<`$boolean`>
typealias CharArray = `$array`<`$char`>
typealias ByteArray = `$array`<`$byte`>
typealias ShortArray = `$array`<`$short`>
typealias IntArray = `$array`<`$int`>
typealias LongArray = `$array`<`$long`>
typealias FloatArray = `$array`<`$float`>
typealias DoubleArray = `$array`<`$double`>
typealias Annotation = java.lang.annotation.Annotation
typealias Comparator<T> = java.util.Comparator<T>

// The names by which the frontend asks for types.
typealias `$Boolean` = java.lang.Boolean
typealias `$Character` = java.lang.Character
typealias `$Byte` = java.lang.Byte
typealias `$Short` = java.lang.Short
typealias `$Integer` = java.lang.Integer
typealias `$Long` = java.lang.Long
typealias `$Float` = java.lang.Float
typealias `$Double` = java.lang.Double
typealias `$list`<T> = java.util.List<T>
typealias `$class`<T> = kotlin.reflect.KClass<T>
class `$delegate`

@Complete object Unit
@Complete data class Pair<A, B>(val first: A, val second: B)
@Complete data class Triple<A, B, C>(val first: A, val second: B, val third: C)
interface Lazy<T> {
    val value: T
    fun getValue(owner: Any?, property: Any?): T
}
class Result<T> {
    val isSuccess: Boolean
    val isFailure: Boolean
    fun getOrNull(): T
    fun getOrThrow(): T
    fun exceptionOrNull(): Throwable
    fun getOrElse(other: (Throwable) -> T): T
    fun getOrDefault(other: T): T
    fun <R> map(transform: (T) -> R): Result<R>
    fun <R> mapCatching(transform: (T) -> R): Result<R>
    fun <R> fold(onSuccess: (T) -> R, onFailure: (Throwable) -> R): R
    fun onSuccess(action: (T) -> Unit): Result<T>
    fun onFailure(action: (Throwable) -> Unit): Result<T>
    companion object {
        fun <T> success(value: T): Result<T>
        fun <T> failure(exception: Throwable): Result<T>
    }
}

fun <T, R> T.let(block: (T) -> R): R
fun <T, R> T.run(block: T.() -> R): R
fun <T> T.also(block: (T) -> Unit): T
fun <T> T.apply(block: T.() -> Unit): T
fun <T> T.takeIf(predicate: (T) -> Boolean): T
fun <T> T.takeUnless(predicate: (T) -> Boolean): T
fun <T, R> T.use(block: (T) -> R): R
fun <T, R> T.runCatching(block: T.() -> R): Result<R>
fun <A, B> A.to(that: B): Pair<A, B>
fun Any.toString(): String
fun Any.hashCode(): Int
fun <R> run(block: () -> R): R
fun <T, R> with(receiver: T, block: T.() -> R): R
fun <R> runCatching(block: () -> R): Result<R>
fun <R> synchronized(lock: Any, block: () -> R): R
fun <R> suspend(block: () -> R): () -> R
fun repeat(times: Int, action: (Int) -> Unit)
fun <T> lazy(mode: Any? = null, initializer: () -> T): Lazy<T>
fun <T> requireNotNull(value: T, message: () -> Any = {}): T
fun <T> checkNotNull(value: T, message: () -> Any = {}): T
fun require(value: Boolean, message: () -> Any = {})
fun check(value: Boolean, message: () -> Any = {})
fun assert(value: Boolean, message: () -> Any = {})
fun error(message: Any): Nothing
fun TODO(reason: String = ""): Nothing

fun <T> Array(size: Int, init: (Int) -> T): Array<T>
fun <T> arrayOf(vararg items: T): Array<T>
fun <T> arrayOfNulls(size: Int): Array<T>
fun <T> emptyArray(): Array<T>
fun <T> enumValues(): Array<T>
fun <T> enumValueOf(name: String): T
fun byteArrayOf(vararg items: Byte): ByteArray
fun charArrayOf(vararg items: Char): CharArray
fun intArrayOf(vararg items: Int): IntArray
fun longArrayOf(vararg items: Long): LongArray
val Array<*>.size: Int
val CharSequence.length: Int
val Enum<*>.name: String
val Enum<*>.ordinal: Int
val Throwable.message: String
val Throwable.cause: Throwable
val Char.code: Int

fun CharSequence.get(index: Int): Char
fun String.plus(other: Any?): String
fun Boolean.not(): Boolean
fun <T : Number> T.plus(other: Number): T
fun <T : Number> T.minus(other: Number): T
fun <T : Number> T.times(other: Number): T
fun <T : Number> T.div(other: Number): T
fun <T : Number> T.rem(other: Number): T
fun Int.plus(other: Int): Int
fun Int.plus(other: Long): Long
fun Int.minus(other: Int): Int
fun Int.minus(other: Long): Long
fun Int.times(other: Int): Int
fun Int.times(other: Long): Long
fun <T : Comparable<*>> T.and(other: Comparable<*>): T
fun <T : Comparable<*>> T.or(other: Comparable<*>): T
fun <T : Comparable<*>> T.xor(other: Comparable<*>): T
fun <T : Comparable<*>> T.shl(other: Comparable<*>): T
fun <T : Comparable<*>> T.shr(other: Comparable<*>): T
fun <T : Comparable<*>> T.ushr(other: Comparable<*>): T
fun <T : Number> T.unaryMinus(): T
fun <T : Number> T.inc(): T
fun <T : Number> T.dec(): T
fun <T : Number> T.inv(): T
fun Comparable<*>.toByte(): Byte
fun Number.toByte(): Byte
fun Comparable<*>.toShort(): Short
fun Number.toShort(): Short
fun Comparable<*>.toInt(): Int
fun Number.toInt(): Int
fun Comparable<*>.toLong(): Long
fun Number.toLong(): Long
fun Comparable<*>.toFloat(): Float
fun Number.toFloat(): Float
fun Comparable<*>.toDouble(): Double
fun Number.toDouble(): Double
fun Comparable<*>.toChar(): Char
fun Number.toChar(): Char
fun Char.plus(other: Int): Char
fun Char.minus(other: Char): Int

// also: BuilderInference ConcurrentModificationException ConsistentCopyVisibility ContextFunctionTypeParams
// also: DeepRecursiveFunction DeepRecursiveScope DeprecatedSinceKotlin DeprecationLevel DslMarker
// also: ExperimentalContextParameters ExperimentalMultiplatform ExperimentalStdlibApi ExperimentalSubclassOptIn
// also: ExperimentalUnsignedTypes ExperimentalVersionOverloading ExposedCopyVisibility ExtensionFunctionType Function
// also: IgnorableReturnValue IntroducedAt KotlinNullPointerException KotlinVersion LazyThreadSafetyMode Metadata
// also: MustUseReturnValues NoSuchElementException NoWhenBranchMatchedException NotImplementedError OptIn
// also: OptionalExpectation OverloadResolutionByLambdaReturnType ParameterName PublishedApi ReplaceWith RequiresOptIn
// also: SinceKotlin SubclassOptInRequired Suppress Throws TypeCastException UByte UByteArray UInt UIntArray ULong
// also: ULongArray UShort UShortArray UninitializedPropertyAccessException Unit UnsafeVariance addSuppressed
// also: booleanArrayOf compareTo context contextOf countLeadingZeroBits countOneBits countTrailingZeroBits
// also: doubleArrayOf floatArrayOf floorDiv fromBits invoke isFinite isInfinite isInitialized isNaN lazyOf mod
// also: printStackTrace recover recoverCatching rotateLeft rotateRight setValue shortArrayOf stackTrace
// also: stackTraceToString suppressedExceptions takeHighestOneBit takeLowestOneBit toBigDecimal toBigInteger toBits
// also: toList toRawBits toUByte toUInt toULong toUShort ubyteArrayOf uintArrayOf ulongArrayOf ushortArrayOf
