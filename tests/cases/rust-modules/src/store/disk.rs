pub fn save() {
    super::load(); // calls: src/store/mod.rs::load; never: src/billing.rs::load
}

pub fn flush() {}
