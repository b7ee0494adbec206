//! What the shop sells.

/// Some goods.
#[derive(Debug)]
pub struct Order;

impl Order {
    pub fn total(&self) -> u32 {
        rounded(1)
    }
}

pub fn shop_model() {}

fn rounded(amount: u32) -> u32 {
    if amount > 9 && amount < 99 { 10 } else { amount }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounds() {
        assert_eq!(rounded(1), 1); // calls: crates/model/src/lib.rs::rounded
    }

    #[test]
    fn unrelated() {}
}
