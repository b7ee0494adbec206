package kotlin.io.path

fun Path(base: String, vararg more: String): java.nio.file.Path
