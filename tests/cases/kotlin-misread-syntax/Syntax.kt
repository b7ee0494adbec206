@Target(AnnotationTarget.FUNCTION)
annotation class Marked(val names: Array<String> = [])

interface Store { fun load() }
class Disk : Store { override fun load() {} }
class Cached : Store by Disk() {  // calls: Syntax.kt::Disk
    fun warm() = load()  // calls: Syntax.kt::Store.load
}

class Outer {
    class Inner
    internal constructor(val disk: Disk) {
        fun spin() = disk.load()  // calls: Syntax.kt::Disk.load
    }
}

fun <T> make(count: Int): T = TODO()
fun get(path: String, block: () -> Unit) {}
fun Disk.isFull() = true
val limit = 1
const val PATTERN = """^a$"""

@Marked(names = ["a"])  // references: Syntax.kt::Marked
fun <T : Store> run(disk: Disk, any: Any) {
    make<Disk>(1).load()  // calls: Syntax.kt::Disk.load
    make<T>(1).load()  // calls: Syntax.kt::Store.load
    if (!disk.isFull()) return  // calls: Syntax.kt::isFull
    val path = "/$limit"  // references: Syntax.kt::limit
    get("/a") { }  // calls: Syntax.kt::get
    val raw = $$"$absent"
    when (any) {
        is Disk if any.isFull() -> any.load()  // calls: Syntax.kt::isFull; calls: Syntax.kt::Disk.load
    }
}

class Query(val where: Disk?) {
    infix fun get(disk: Disk) = disk
    fun run(any: Any) {
        val found = this get Disk()  // calls: Syntax.kt::Query.get
        where?.load()  // calls: Syntax.kt::Disk.load
        when (any) {
            is Disk if (
                any.isFull()  // calls: Syntax.kt::isFull
            ) -> found.load()  // calls: Syntax.kt::Disk.load
        }
    }
}
