pub fn order() -> shop_model::Order {
    shop_model::Order
}
