const shop = @import("cart.zig"); // imports: src/cart.zig
const Item = @import("cart.zig").Item;

pub fn main() !void {
    const item = Item{ .cents = 100 };
    const cart = try shop.Cart.init(&.{item}); // calls: src/cart.zig::Cart.init
    _ = cart.total(); // calls: src/cart.zig::Cart.total
    _ = Item.price(cart.items[0]); // calls: src/cart.zig::Item.price
}
