pub use std::collections::{HashMap, HashMap as AHashMap, HashSet, HashSet as AHashSet};
