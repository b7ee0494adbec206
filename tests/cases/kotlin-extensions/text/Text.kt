package text

open class Node { fun draw() {} }
class Leaf : Node()

fun Node.size() = 1
fun Leaf.size() = 2
fun Node.draw() {}
fun Node.draw(times: Int) {}
fun List<Node>.show() {}
fun List<String>.show() {}
val Node.parent: Node get() = this
infix fun Node.beside(other: Node) = other
operator fun Node.plus(other: Node) = Leaf()
operator fun Node.get(index: Int) = Leaf()
