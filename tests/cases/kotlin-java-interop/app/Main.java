package app;

import shop.Cart;
import shop.CartKt;
import shop.Prices;
import shop.Registry;

class Main {
    void run(Long maybe) {
        Cart cart = Cart.empty();  // calls: shop/Cart.kt::Cart.Companion.empty
        Cart.Companion.guest();  // calls: shop/Cart.kt::Cart.Companion.guest
        new Cart("a", true).getOwner();  // calls: shop/Cart.kt::Cart; calls: shop/Cart.kt::Cart.owner
        cart.setOpen(cart.getTotal() < Cart.LIMIT);  // calls: shop/Cart.kt::Cart.isOpen; references: shop/Cart.kt::Cart.Companion.LIMIT
        cart.set(1);  // calls: shop/Cart.kt::Cart.set(Int)
        cart.set(maybe);  // calls: shop/Cart.kt::Cart.set(Long?)
        CartKt.checkout(cart);  // calls: shop/Cart.kt::checkout
        CartKt.describe(cart);  // calls: shop/Cart.kt::describe
        Prices.roundUp(1);  // calls: shop/prices.kt::round
        Registry.INSTANCE.clear();  // calls: shop/Cart.kt::Registry.clear
    }
}
