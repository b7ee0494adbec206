package lib;

class Old {
    int use(Cart cart) { return cart.getSize(); }
}
