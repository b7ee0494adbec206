useCart(); // unresolved: useCart
