pub fn save() {
    crate::open(); // calls: src/lib.rs::open
}
