mod common;

#[test]
fn totals() {
    common::order().total(); // calls: crates/model/src/lib.rs::Order.total
}
