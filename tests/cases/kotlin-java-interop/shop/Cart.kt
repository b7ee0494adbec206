package shop

class Cart(val owner: String, var isOpen: Boolean = true) {
    private val lines = mutableListOf<Line>()
    val total: Int get() = lines.sumOf { it.price }  // calls: shop/Line.java::Line.getPrice

    fun add(line: Line) {
        line.note = owner  // calls: shop/Line.java::Line.setNote; never: shop/Line.java::Line.getNote
        if (line.isFree) return  // calls: shop/Line.java::Line.isFree
        line.each { it.price }  // calls: shop/Line.java::Line.each; calls: shop/Line.java::Line.getPrice
        Line.of(1)  // calls: shop/Line.java::Line.of(int)
        Line.of("a")  // calls: shop/Line.java::Line.of(String)
    }

    fun set(count: Int) {}
    fun set(count: Long?) {}

    companion object {
        const val LIMIT = 9
        @JvmStatic fun empty() = Cart("")
        fun guest() = Cart("guest")
    }
}

object Registry {
    fun clear() {}
}

fun Cart.describe(): String = owner
fun checkout(cart: Cart) {}
