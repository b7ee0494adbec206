use shop_model::Order; // imports: crates/model/src/lib.rs::Order

fn main() {
    Order.total(); // calls: crates/model/src/lib.rs::Order.total; never: crates/store/store.rs::Order.total
    disk::Order.total(); // calls: crates/store/store.rs::Order.total
    named::disk();
}

fn forgotten() {}

mod named {
    use shop_model::{shop_model};

    pub fn disk() {
        disk::Order.total(); // calls: crates/store/store.rs::Order.total
        shop_model::shop_model(); // calls: crates/model/src/lib.rs::shop_model
    }
}
