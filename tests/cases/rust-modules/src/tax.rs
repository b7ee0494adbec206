pub fn rate() {
    super::open(); // calls: src/lib.rs::open
}
