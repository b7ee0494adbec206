from shop.cart import Cart


def test_total():
    cart = Cart()
    cart.add(10)
    assert cart.total() == 12
