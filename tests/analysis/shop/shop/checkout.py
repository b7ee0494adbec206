from shop.cart import Cart
from shop.payments import Gateway


def checkout(cart: Cart, gateway: Gateway):
    return gateway.charge(cart.total())
