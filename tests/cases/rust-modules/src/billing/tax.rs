pub fn rate() {
    super::load(); // calls: src/billing.rs::load
    super::super::open(); // calls: src/lib.rs::open
}
