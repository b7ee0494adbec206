sealed interface Shape { fun area(scale: Int = 1): Int }
interface Named { fun label() }

data class Box(val side: Side, val depth: Int = 0) : Shape {  // implements: Shapes.kt::Shape
    constructor(text: String) : this(Side())  // calls: Shapes.kt::Box
    override fun area(scale: Int) = 1
    fun open() {}

    companion object Factory {
        fun unit() = Box(Side())
    }
}
class Side { fun grow() {} }
object Dot : Shape {
    override fun area(scale: Int) = 0
    fun open() {}
}

open class Base(name: String) {
    companion object { fun shared() {} }
}
class Derived : Base("a") {  // extends: Shapes.kt::Base; calls: Shapes.kt::Base
    private val side by lazy { Side() }
    fun use() {
        shared()  // calls: Shapes.kt::Base.Companion.shared
        side.grow()  // calls: Shapes.kt::Side.grow
    }
}
enum class Size {
    SMALL;
    fun next() = this
    companion object { fun parse() = SMALL }  // references: Shapes.kt::Size.SMALL
}

fun draw(width: Int, height: Int = 0, done: () -> Unit = {}) {}
fun draw(title: String = "", vararg shapes: Shape) {}

fun casts(shape: Shape, other: Shape?) {
    shape.area()  // calls: Shapes.kt::Shape.area; possible: Shapes.kt::Box.area
    when (shape) {
        is Box -> shape.open()  // calls: Shapes.kt::Box.open; never: Shapes.kt::Dot.open
        is Dot -> shape.open()  // calls: Shapes.kt::Dot.open
    }
    if (shape is Named && shape.area() > 0) shape.label()  // calls: Shapes.kt::Shape.area; calls: Shapes.kt::Named.label
    shape.open()  // unresolved: open
    if (other !is Box) return
    other.area()  // calls: Shapes.kt::Box.area
    val (side) = other.copy(depth = 2)  // calls: Shapes.kt::Box; calls: Shapes.kt::Box.side
    side.grow()  // calls: Shapes.kt::Side.grow
    Box.unit().open()  // calls: Shapes.kt::Box.Factory.unit; calls: Shapes.kt::Box.open
    Box("a").open()  // calls: Shapes.kt::Box; calls: Shapes.kt::Box.open
    Size.valueOf("SMALL").next()  // calls: Shapes.kt::Size.next
    Size.SMALL.next()  // calls: Shapes.kt::Size.next
    draw(height = 1, width = 2)  // calls: Shapes.kt::draw(Int,Int,Function0)
    draw(1) { }  // calls: Shapes.kt::draw(Int,Int,Function0)
    draw("a", Dot, other)  // calls: Shapes.kt::draw(String,Shape...)
    draw(shapes = arrayOf(Dot))  // calls: Shapes.kt::draw(String,Shape...)
}

interface Config {
    companion object {
        operator fun invoke(build: Side.() -> Unit) = Side()
    }
}
val config = Config { grow() }  // calls: Shapes.kt::Config.Companion.invoke; calls: Shapes.kt::Side.grow

class Day(number: Int)

@kotlin.internal.LowPriorityInOverloadResolution
fun Day(old: Int) = Day(old)  // calls: Shapes.kt::Day; never: Shapes.kt::Day(Int)
val day = Day(old = 1)  // calls: Shapes.kt::Day(Int)
