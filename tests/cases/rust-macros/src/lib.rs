macro_rules! items {
    ($($item:item)*) => { $($item)* };
}

macro_rules! twice {
    ($name:ident) => {
        items! {} // calls: src/lib.rs::items
        fn $name() { helper(); } // calls: src/lib.rs::helper
    };
}

mod user;

items! {
    pub fn helper() -> u8 { 1 }
}
