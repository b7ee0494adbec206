package lib

interface Store {
    fun load(id: Int = 0): String
    fun save()
    val label: String get() = ""
}
class Cart(val owner: String, val note: String = "") {
    fun grow(count: Int, step: Int) {}
    fun rename(new: Int) {}
    private fun hide() {}
    fun retype(value: String) {}
    fun relax(count: Long, step: Int = 1) {}
}
fun Cart.moved() {}
