#[cfg(feature = "colour")]
fn paint() {}
#[cfg(not(feature = "colour"))]
fn paint() {}

pub struct Hasher;
#[cfg(all(feature = "fast", unix))]
impl Hasher {
    fn run(&self) {}
}
#[cfg(not(all(feature = "fast", unix)))]
impl Hasher {
    fn run(&self) {}
}

#[cfg(windows)]
mod dos {
    pub fn open() {}
}
#[cfg(not(windows))]
mod posix {
    pub fn open() {}
}
#[cfg(windows)]
use dos::*;
#[cfg(not(windows))]
use posix::*;

#[cfg(feature = "fast")]
fn only() {}

pub fn all() {
    paint(); // calls: src/lib.rs::paint; possible: src/lib.rs::paint#2; never: src/lib.rs::paint#2
    Hasher.run(); // calls: src/lib.rs::Hasher.run#2; possible: src/lib.rs::Hasher.run; never: src/lib.rs::Hasher.run
    open(); // calls: src/lib.rs::posix.open; never: src/lib.rs::dos.open
    #[cfg(feature = "fast")]
    only(); // calls: src/lib.rs::only
}
