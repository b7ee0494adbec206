pub mod disk;

pub fn load() {}
