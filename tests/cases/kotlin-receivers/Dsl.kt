class Page {
    fun add(text: String) {}
    fun list(build: Items.() -> Unit) {
        Items().build()
    }
}
class Items {
    fun add(text: String) {}
    fun count() = 0
    operator fun String.unaryPlus() {}
    operator fun Item.invoke(block: () -> Unit) {}
}
class Item { fun save() {} }
class Save { operator fun invoke(item: Item) {} }

fun page(build: Page.() -> Unit) = Page().apply(build)
fun add(text: String) {}
fun save() {}

class Site(private val saving: Save, val first: Item) {
    fun add(number: Int) {}

    fun make(items: List<Item>, names: Map<String, Item>) = page {
        add("a")  // calls: Dsl.kt::Page.add; never: Dsl.kt::add
        add(1)  // calls: Dsl.kt::Site.add
        list {
            add("b")  // calls: Dsl.kt::Items.add; never: Dsl.kt::Page.add
            this@page.add("c")  // calls: Dsl.kt::Page.add
            +"d"  // calls: Dsl.kt::Items.unaryPlus
            first { }  // calls: Dsl.kt::Items.invoke; references: Dsl.kt::Site.first
        }
        items.forEach {
            run { it.save() }  // calls: Dsl.kt::Item.save
            with(it) { save() }  // calls: Dsl.kt::Item.save; never: Dsl.kt::save
            it.let { _ -> save() }  // calls: Dsl.kt::save
            saving(it)  // calls: Dsl.kt::Save.invoke; never: Dsl.kt::Site.saving
            outside.each { it.save() }  // unresolved: save
        }
        for ((_, item) in names) item.save()  // calls: Dsl.kt::Item.save
        names.values.map { it to 1 }.first().first.save()  // calls: Dsl.kt::Item.save
        items.sortedWith(compareBy { it.save() })  // calls: Dsl.kt::Item.save
        items.forEach(Item::save)  // references: Dsl.kt::Item.save
    }
}
