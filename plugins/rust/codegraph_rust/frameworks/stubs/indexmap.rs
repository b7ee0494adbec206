use std::collections::{HashMap, HashSet};
use std::ops::Deref;

mod map {
    pub use super::IndexMap;
    pub use std::collections::{Entry, OccupiedEntry, VacantEntry};
}
mod set { pub use super::IndexSet; }

struct IndexMap<K, V>;
impl<K, V> Deref for IndexMap<K, V> { type Target = HashMap<K, V>; fn deref(&self); }
impl<K, V> IndexMap<K, V> {
    fn new() -> Self; fn default() -> Self;
    fn first(&self) -> Option<(K, V)>; fn last(&self) -> Option<(K, V)>; fn pop(&mut self) -> Option<(K, V)>;
    fn get_index(&self) -> Option<(K, V)>; fn get_index_mut(&mut self) -> Option<(K, V)>;
    fn get_full(&self) -> Option<(usize, K, V)>; fn get_full_mut(&mut self) -> Option<(usize, K, V)>;
    fn shift_remove(&mut self) -> Option<V>; fn swap_remove(&mut self) -> Option<V>;
    fn sort_by(&mut self, f: impl Fn(&K, &V, &K, &V));
}

struct IndexSet<T>;
impl<T> Deref for IndexSet<T> { type Target = HashSet<T>; fn deref(&self); }
impl<T> IndexSet<T> { fn new() -> Self; fn default() -> Self; fn get_index(&self) -> Option<T>; }
