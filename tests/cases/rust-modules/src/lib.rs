pub mod billing; // imports: src/billing.rs
mod store; // imports: src/store/mod.rs
#[path = "other/place.rs"]
mod moved; // imports: src/other/place.rs
mod tax;

pub use store::disk::save; // imports: src/store/disk.rs::save
use store::{self as depot, load as fetch};

pub fn open() {}

mod inline {
    pub use crate::store::*;

    pub fn open() {
        super::open(); // calls: src/lib.rs::open; never: src/lib.rs::inline.open
    }
}

pub fn run() {
    save(); // calls: src/store/disk.rs::save; never: src/billing.rs::save
    fetch(); // calls: src/store/mod.rs::load
    depot::disk::save(); // calls: src/store/disk.rs::save
    inline::open(); // calls: src/lib.rs::inline.open; never: src/lib.rs::open
    inline::load(); // calls: src/store/mod.rs::load
    moved::save(); // calls: src/other/place.rs::save
    std::process::id(); // external: std.process.id
}

mod each {
    use std::io::prelude::*;

    pub struct Item;

    impl Item {
        pub fn open(&self) {}
    }

    pub fn with(work: impl Fn(Item)) {
        std::process::id(); // external: std.process.id
    }
}

fn callback() {
    each::with(|item| item.open()); // calls: src/lib.rs::each.Item.open
}
