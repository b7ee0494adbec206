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

pub trait Measured {
    fn size(&self) -> u8;
}
macro_rules! sized {
    ($($(#[$note:meta])* $seen:vis $name:ident($($field:ident: $type:ty),*);)+) => {
        $(
            $(#[$note])*
            $seen struct $name {
                $($field: $type,)*
            }
            impl Measured for $name {
                fn size(&self) -> u8 {
                    measure() // calls: src/lib.rs::measure
                }
            }
        )+
    };
}
sized! {
    #[derive(Clone)]
    pub Small();
    Large(inner: Option<Small>, both: Result<u8, Small>);
}

fn measure() -> u8 { 0 }
fn sizes<D: std::ops::Deref<Target = Small>>(large: Large, pointer: D) {
    large.size(); // calls: src/lib.rs::Large.size(Measured); never: src/lib.rs::Small.size(Measured)
    large.inner.unwrap().size(); // calls: src/lib.rs::Small.size(Measured)
    pointer.size(); // calls: src/lib.rs::Small.size(Measured)
}
