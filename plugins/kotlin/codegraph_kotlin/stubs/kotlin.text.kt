package kotlin.text

class Regex(pattern: String, options: Any? = null) {
    val pattern: String
    fun find(input: CharSequence, startIndex: Int = 0): MatchResult
    fun findAll(input: CharSequence, startIndex: Int = 0): Sequence<MatchResult>
    fun matchEntire(input: CharSequence): MatchResult
    fun replace(input: CharSequence, replacement: String): String
    fun replace(input: CharSequence, transform: (MatchResult) -> CharSequence): String
    fun split(input: CharSequence, limit: Int = 0): List<String>
}
interface MatchResult {
    val value: String
    val range: IntRange
    val groupValues: List<String>
}

fun buildString(capacity: Int = 0, action: StringBuilder.() -> Unit): String
fun String.toRegex(options: Any? = null): Regex
fun CharSequence.split(vararg delimiters: Any, ignoreCase: Boolean = false, limit: Int = 0): List<String>
fun CharSequence.lines(): List<String>
fun CharSequence.lineSequence(): Sequence<String>
fun CharSequence.iterator(): Iterator<Char>
fun CharSequence.forEach(action: (Char) -> Unit)
fun CharSequence.filter(predicate: (Char) -> Boolean): String
fun <R> CharSequence.map(transform: (Char) -> R): List<R>
fun CharSequence.replace(old: Any, new: Any, ignoreCase: Boolean = false): String
fun CharSequence.replaceFirstChar(transform: (Char) -> Any): String
fun CharSequence.indexOf(vararg any: Any, startIndex: Int = 0, ignoreCase: Boolean = false): Int
fun String.toByteArray(charset: Any? = null): ByteArray
fun String.toIntOrNull(radix: Int = 10): Int
fun String.toLongOrNull(radix: Int = 10): Long
fun String.toBoolean(): Boolean
fun Number.toString(radix: Int): String
fun <A : Appendable> A.appendLine(value: Any? = null): A
val CharSequence.indices: IntRange
val CharSequence.lastIndex: Int
fun CharSequence.any(predicate: (Char) -> Boolean): Boolean
fun CharSequence.all(predicate: (Char) -> Boolean): Boolean
fun CharSequence.none(predicate: (Char) -> Boolean): Boolean
fun CharSequence.first(): Char
fun CharSequence.last(): Char
fun CharSequence.single(): Char
fun CharSequence.firstOrNull(): Char
fun CharSequence.lastOrNull(): Char
fun CharSequence.isNotEmpty(): Boolean
fun CharSequence.isNotBlank(): Boolean
fun CharSequence.isNullOrEmpty(): Boolean
fun CharSequence.isNullOrBlank(): Boolean
fun CharSequence.ifEmpty(other: () -> Any?): String
fun CharSequence.ifBlank(other: () -> Any?): String
fun CharSequence.trimIndent(vararg any: Any?): String
fun CharSequence.trimMargin(vararg any: Any?): String
fun CharSequence.trim(vararg any: Any?): String
fun CharSequence.trimStart(vararg any: Any?): String
fun CharSequence.trimEnd(vararg any: Any?): String
fun CharSequence.lowercase(vararg any: Any?): String
fun CharSequence.uppercase(vararg any: Any?): String
fun CharSequence.orEmpty(vararg any: Any?): String
fun CharSequence.format(vararg any: Any?): String
fun CharSequence.reversed(vararg any: Any?): String
fun CharSequence.prependIndent(vararg any: Any?): String
fun CharSequence.padStart(vararg any: Any?): String
fun CharSequence.padEnd(vararg any: Any?): String
fun CharSequence.take(vararg any: Any?): String
fun CharSequence.takeLast(vararg any: Any?): String
fun CharSequence.takeWhile(vararg any: Any?): String
fun CharSequence.drop(vararg any: Any?): String
fun CharSequence.dropLast(vararg any: Any?): String
fun CharSequence.dropWhile(vararg any: Any?): String
fun CharSequence.removePrefix(vararg any: Any?): String
fun CharSequence.removeSuffix(vararg any: Any?): String
fun CharSequence.removeSurrounding(vararg any: Any?): String
fun CharSequence.substring(vararg any: Any?): String
fun CharSequence.substringBefore(vararg any: Any?): String
fun CharSequence.substringAfter(vararg any: Any?): String
fun CharSequence.substringBeforeLast(vararg any: Any?): String
fun CharSequence.substringAfterLast(vararg any: Any?): String

// also: CASE_INSENSITIVE_ORDER CharCategory CharDirectionality CharacterCodingException Charsets HexFormat MatchGroup
// also: MatchGroupCollection MatchNamedGroupCollection MatchResult RegexOption Typography append appendRange appendln
// also: asIterable asSequence associate associateBy associateWith capitalize category chunked chunkedSequence clear
// also: codePointAt codePointBefore codePointCount commonPrefixWith commonSuffixWith concatToString count decapitalize
// also: decodeToString deleteAt deleteRange digitToChar digitToInt digitToIntOrNull directionality elementAt
// also: encodeToByteArray endsWith equals filterIndexed filterNot filterTo findAnyOf findLast findLastAnyOf
// also: firstNotNullOf firstNotNullOfOrNull flatMap flatMapTo fold forEachIndexed getOrElse getOrNull groupBy
// also: hasSurrogatePairAt hexToByte hexToByteArray hexToInt hexToLong hexToShort hexToUByte hexToUByteArray hexToUInt
// also: hexToULong hexToUShort indexOfAny indexOfFirst indexOfLast insert insertRange intern isBlank isDefined isDigit
// also: isHighSurrogate isISOControl isIdentifierIgnorable isJavaIdentifierPart isJavaIdentifierStart isLetter
// also: isLetterOrDigit isLowSurrogate isLowerCase isSurrogate isTitleCase isUpperCase isWhitespace lastIndexOfAny
// also: lowercaseChar mapIndexed mapIndexedNotNull mapNotNull mapNotNullTo mapTo matches maxBy maxByOrNull maxOf
// also: maxOfOrNull maxOrNull minBy minByOrNull minOf minOfOrNull minOrNull offsetByCodePoints onEach partition plus
// also: random reduce regionMatches removeRange repeat replaceAfter replaceAfterLast replaceBefore replaceBeforeLast
// also: replaceFirst replaceIndent replaceIndentByMargin replaceRange setRange singleOrNull splitToSequence startsWith
// also: subSequence sumOf titlecase titlecaseChar toBigDecimalOrNull toBigIntegerOrNull toBooleanStrict
// also: toBooleanStrictOrNull toByte toByteOrNull toDouble toDoubleOrNull toFloat toFloatOrNull toHashSet toHexString
// also: toInt toLong toLowerCase toMutableList toPattern toSet toShort toShortOrNull toSortedSet toTitleCase
// also: toUByteOrNull toUIntOrNull toULongOrNull toUShortOrNull toUpperCase uppercaseChar windowedSequence withIndex
// also: zip
