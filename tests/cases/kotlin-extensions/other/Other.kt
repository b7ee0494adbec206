package other

fun text.Node.size() = 3
fun text.Node.hidden() {}
