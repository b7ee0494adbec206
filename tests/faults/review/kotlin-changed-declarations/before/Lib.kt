package lib

interface Store { fun load(id: Int = 0): String }
class Cart(val owner: String) {
    fun gone() {}
    fun grow(count: Int) {}
    fun rename(old: Int) {}
    fun hide() {}
    fun retype(value: Int) {}
    fun relax(count: Int) {}
    fun moved() {}
    val size = 0
}
fun Cart.extra() {}
fun top() {}
