package kotlin.io

fun print(message: Any?)
fun println(message: Any? = null)
fun java.io.File.readText(charset: Any? = null): String
fun java.io.File.readLines(charset: Any? = null): List<String>
fun java.io.File.resolve(relative: Any): java.io.File

// also: AccessDeniedException DEFAULT_BUFFER_SIZE FileAlreadyExistsException FileTreeWalk FileWalkDirection
// also: NoSuchFileException OnErrorAction appendBytes appendText buffered bufferedReader bufferedWriter byteInputStream
// also: copyRecursively copyTo createTempDir createTempFile deleteRecursively extension forEachBlock forEachLine
// also: inputStream invariantSeparatorsPath isRooted iterator lineSequence nameWithoutExtension normalize outputStream
// also: printWriter readBytes readLine reader readln readlnOrNull relativeTo relativeToOrNull relativeToOrSelf
// also: resolveSibling toRelativeString use useLines walk walkBottomUp walkTopDown writeBytes writeText writer
