const std = @import("std");

pub const Item = struct {
    cents: u32,

    /// With tax.
    pub fn price(self: Item) u32 {
        return taxed(self.cents); // calls: src/cart.zig::taxed; references: src/cart.zig::Item.cents
    }
};

pub const Coupon = struct {
    pub fn price(_: Coupon) u32 {
        return 0;
    }
};

pub const Cart = struct {
    const Self = @This();

    items: []const Item,
    coupon: ?Coupon = null,

    pub fn init(items: []const Item) !Self {
        return Self{ .items = items }; // calls: src/cart.zig::Cart
    }

    pub fn total(self: *const Self) u32 {
        var sum: u32 = 0;
        for (self.items) |item| {
            sum += item.price(); // calls: src/cart.zig::Item.price; never: src/cart.zig::Coupon.price
        }
        if (self.coupon) |coupon| {
            sum -= coupon.price(); // calls: src/cart.zig::Coupon.price; never: src/cart.zig::Item.price
        }
        return sum;
    }
};

fn taxed(cents: u32) u32 {
    return cents + cents / 10;
}

fn forgotten() void {}

test "adds the tax" {
    const item = Item{ .cents = 100 };
    try std.testing.expectEqual(110, item.price()); // external: std.testing.expectEqual
}
