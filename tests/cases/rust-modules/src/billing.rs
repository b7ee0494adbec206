mod tax; // imports: src/billing/tax.rs

pub fn save() {
    tax::rate(); // calls: src/billing/tax.rs::rate; never: src/tax.rs::rate
    crate::tax::rate(); // calls: src/tax.rs::rate
}

pub fn load() {
    use crate::store::disk::*;
    flush(); // calls: src/store/disk.rs::flush
    save(); // calls: src/store/disk.rs::save; never: src/billing.rs::save
}
