pub use std::collections::{HashMap as FxHashMap, HashSet as FxHashSet};
