pub use std::collections::{HashMap, HashSet, hash_map};
