macro_rules! items {
    ($($item:item)*) => { $($item)* };
}

macro_rules! twice {
    ($name:ident) => {
        items! {} // calls: src/lib.rs::items
        fn $name() { helper(); } // unresolved: helper
    };
}

mod user;

items! {
    pub fn helper() -> u8 { 1 }
}
