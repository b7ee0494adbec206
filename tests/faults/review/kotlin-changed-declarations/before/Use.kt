package lib

class Disk : Store {
    override fun load(id: Int) = ""
}
class Cached(inner: Store) : Store by inner

fun use(cart: Cart) {
    cart.gone()
    cart.grow(1)
    cart.rename(old = 1)
    cart.hide()
    cart.retype(1)
    cart.extra()
    top()
    cart.apply { gone() }
    println(cart.size)
    cart.relax(1)
    cart.moved()
    Cart("a")
    Disk().load()
}
