pub struct Order;

impl Order {
    pub fn total(&self) {}
}
