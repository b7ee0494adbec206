// The parts of `std`, `core` and `alloc` through which a repository's own types travel.

mod boxed { pub use prelude::Box; }
mod option { pub use prelude::Option; }
mod result { pub use prelude::Result; }
mod string { pub use prelude::{String, ToString}; }
mod default { pub use prelude::Default; }
mod clone { pub use prelude::Clone; }
mod marker { pub use prelude::{Copy, Send, Sized, Sync, Unpin}; }
mod convert { pub use prelude::{AsMut, AsRef, From, Into, TryFrom, TryInto}; }
mod future { pub use prelude::Future; }

mod vec {
    pub use prelude::Vec;
    type IntoIter<T> = impl Iterator<Item = T>;
    type Drain<T> = impl Iterator<Item = T>;
}

mod slice {
    type Iter<T> = impl Iterator<Item = T>;
    type IterMut<T> = impl Iterator<Item = T>;
}

mod iter {
    pub use prelude::{DoubleEndedIterator, ExactSizeIterator, Extend, FromIterator, IntoIterator, Iterator};
    type Peekable<I> = I; type Fuse<I> = I; type Rev<I> = I;
    fn once<T>(value: T) -> impl Iterator<Item = T>;
    fn repeat<T>(value: T) -> impl Iterator<Item = T>;
    fn from_fn<T>(f: impl Fn() -> Option<T>) -> impl Iterator<Item = T>;
    fn successors<T>(first: Option<T>, f: impl Fn(&T)) -> impl Iterator<Item = T>;
}

mod cmp {
    pub use prelude::{Eq, Ord, PartialEq, PartialOrd};
    fn max<T>(one: T) -> T;
    fn min<T>(one: T) -> T;
}

mod error { trait Error { fn source(&self); fn description(&self); fn cause(&self); } }
mod hash { trait Hash { fn hash(&self); } }
mod str { trait FromStr { fn from_str() -> Result<Self>; } }
mod env { fn var() -> Result<String>; }

mod fmt {
    trait Debug { fn fmt(&self); }
    trait Display { fn fmt(&self); }
    struct Formatter;
}

mod io { type Result<T> = std::result::Result<T, std::io::Error>; }

mod mem {
    fn replace<T>(place: &mut T, value: T) -> T;
    fn take<T>(place: &mut T) -> T;

    #[complete]
    struct ManuallyDrop<T>;
    impl<T> std::ops::Deref for ManuallyDrop<T> { type Target = T; fn deref(&self) -> &T; }
    impl<T> ManuallyDrop<T> { fn new(value: T) -> Self; fn into_inner(slot: Self) -> T; fn drop(); fn take(); }
}

mod ops {
    pub use prelude::{Drop, Fn, FnMut, FnOnce};
    trait Deref { fn deref(&self); }
    trait DerefMut { fn deref_mut(&mut self); }
    trait Index { fn index(&self); }
    trait IndexMut { fn index_mut(&mut self); }
}

mod ptr {
    struct NonNull<T>;
    impl<T> NonNull<T> { fn as_ref(&self) -> &T; fn as_mut(&mut self) -> &mut T; fn as_ptr(self) -> *mut T; }
}

mod task {
    enum Poll<T> { Ready(T), Pending }
    impl<T> Poll<T> {
        fn ready(self) -> T;
        fn branch(self) -> Poll<_>;
        fn map<U>(self, f: impl Fn(T) -> U) -> Poll<U>;
        fn map_err(self) -> Self;
    }
}

mod thread {
    struct JoinHandle<T>;
    impl<T> JoinHandle<T> { fn join(self) -> Result<T>; }
    fn spawn<T>(f: impl Fn() -> T) -> JoinHandle<T>;
}

mod borrow {
    pub use prelude::ToOwned;
    trait Borrow<T> { fn borrow(&self) -> &T; }

    #[complete]
    enum Cow<T> { Borrowed(T), Owned(T) }
    impl<T> std::ops::Deref for Cow<T> { type Target = T; fn deref(&self) -> &T; }
    impl<T> Cow<T> {
        fn clone(&self) -> Self;
        fn as_ref(&self) -> &T;
        fn into_owned(self) -> T;
        fn to_mut(&mut self) -> &mut T;
        fn from() -> Self;
    }
}

// A guard is taken to be what it guards.
mod cell {
    type Ref<T> = T; type RefMut<T> = T;
    type OnceCell<T> = std::sync::OnceLock<T>; type LazyCell<T> = std::sync::LazyLock<T>;

    struct Cell<T>;
    impl<T> Cell<T> { fn new(value: T) -> Self; fn get(&self) -> T; fn take(&self) -> T; }

    struct RefCell<T>;
    impl<T> RefCell<T> {
        fn new(value: T) -> Self;
        fn borrow(&self) -> &T; fn borrow_mut(&self) -> &mut T; fn get_mut(&mut self) -> &mut T;
        fn try_borrow(&self) -> Result<&T>; fn try_borrow_mut(&self) -> Result<&mut T>;
        fn into_inner(self) -> T; fn take(&self) -> T; fn replace(&self) -> T;
    }
}

mod pin {
    #[complete]
    struct Pin<P>;
    impl<P> std::ops::Deref for Pin<P> { type Target = P; fn deref(&self) -> &P; }
    impl<P> Pin<P> {
        fn new(pointer: P) -> Self;
        fn new_unchecked(pointer: P) -> Self;
        fn as_ref(&self) -> Self;
        fn as_mut(&mut self) -> Self;
        fn get_ref(self) -> P; fn get_mut(self) -> P; fn get_unchecked_mut(self) -> P;
        fn into_inner(pinned: Self) -> P;
        fn set(&mut self); fn map_unchecked_mut(self);
    }
}

mod rc {
    #[complete]
    struct Rc<T>;
    impl<T> std::ops::Deref for Rc<T> { type Target = T; fn deref(&self) -> &T; }
    impl<T> Rc<T> {
        const called: T;
        fn new(value: T) -> Self;
        fn default() -> Self;
        fn clone(&self) -> Self;
        fn as_ref(&self) -> &T;
        fn downgrade(this: &Self) -> Weak<T>;
        fn get_mut(this: &mut Self) -> Option<&mut T>;
        fn make_mut(this: &mut Self) -> &mut T;
        fn try_unwrap(this: Self) -> Result<T, Self>;
        fn from_raw(); fn into_raw(); fn as_ptr(); fn ptr_eq(); fn strong_count(); fn new_cyclic();
    }

    struct Weak<T>;
    impl<T> Weak<T> { fn upgrade(&self) -> Option<Rc<T>>; }
}

mod sync {
    #[complete]
    struct Arc<T>;
    impl<T> std::ops::Deref for Arc<T> { type Target = T; fn deref(&self) -> &T; }
    impl<T> Arc<T> {
        const called: T;
        fn new(value: T) -> Self;
        fn default() -> Self;
        fn clone(&self) -> Self;
        fn as_ref(&self) -> &T;
        fn downgrade(this: &Self) -> Weak<T>;
        fn get_mut(this: &mut Self) -> Option<&mut T>;
        fn make_mut(this: &mut Self) -> &mut T;
        fn try_unwrap(this: Self) -> Result<T, Self>;
        fn from_raw(); fn into_raw(); fn as_ptr(); fn ptr_eq(); fn strong_count(); fn new_cyclic();
    }

    struct Weak<T>;
    impl<T> Weak<T> { fn upgrade(&self) -> Option<Arc<T>>; }

    type MutexGuard<T> = T; type RwLockReadGuard<T> = T; type RwLockWriteGuard<T> = T;

    struct Mutex<T>;
    impl<T> Mutex<T> {
        fn new(value: T) -> Self;
        fn lock(&self) -> Result<T>; fn try_lock(&self) -> Result<T>;
        fn get_mut(&mut self) -> Result<T>; fn into_inner(self) -> Result<T>;
    }

    struct RwLock<T>;
    impl<T> RwLock<T> {
        fn new(value: T) -> Self;
        fn read(&self) -> Result<T>; fn write(&self) -> Result<T>;
        fn get_mut(&mut self) -> Result<T>; fn into_inner(self) -> Result<T>;
    }

    struct OnceLock<T>;
    impl<T> OnceLock<T> { fn get(&self) -> Option<&T>; fn get_or_init(&self, f: impl Fn()) -> &T; }

    #[complete]
    struct LazyLock<T>;
    impl<T> std::ops::Deref for LazyLock<T> { type Target = T; fn deref(&self) -> &T; }
    impl<T> LazyLock<T> { fn new(f: impl Fn() -> T) -> Self; fn force(this: &Self) -> &T; }

    mod mpsc {
        struct Receiver<T>;
        impl<T> IntoIterator for Receiver<T> { type Item = T; }
        impl<T> Receiver<T> {
            fn recv(&self) -> Result<T>; fn try_recv(&self) -> Result<T>; fn recv_timeout(&self) -> Result<T>;
            fn iter(&self) -> impl Iterator<Item = T>;
        }
    }
}

mod collections {
    mod hash_map { pub use super::{Entry, HashMap, OccupiedEntry, VacantEntry}; }
    mod btree_map { pub use super::{BTreeMap, Entry, OccupiedEntry, VacantEntry}; }

    struct HashMap<K, V>;
    impl<K, V> IntoIterator for HashMap<K, V> { type Item = (K, V); }
    impl<K, V> HashMap<K, V> {
        fn new() -> Self; fn default() -> Self;
        fn index(&self) -> &V;
        fn get(&self) -> Option<&V>; fn get_mut(&mut self) -> Option<&mut V>;
        fn insert(&mut self, key: K, value: V) -> Option<V>; fn remove(&mut self) -> Option<V>;
        fn entry(&mut self) -> Entry<K, V>;
        fn retain(&mut self, f: impl Fn(&K, &mut V));
        fn keys(&self) -> impl Iterator<Item = &K>; fn into_keys(self) -> impl Iterator<Item = K>;
        fn values(&self) -> impl Iterator<Item = &V>; fn into_values(self) -> impl Iterator<Item = V>;
        fn values_mut(&mut self) -> impl Iterator<Item = &mut V>;
        fn iter(&self) -> impl Iterator<Item = (&K, &V)>; fn iter_mut(&mut self) -> impl Iterator<Item = (&K, &V)>;
        fn drain(&mut self) -> impl Iterator<Item = (K, V)>;
    }

    struct BTreeMap<K, V>;
    impl<K, V> IntoIterator for BTreeMap<K, V> { type Item = (K, V); }
    impl<K, V> BTreeMap<K, V> {
        fn new() -> Self; fn default() -> Self;
        fn index(&self) -> &V;
        fn get(&self) -> Option<&V>; fn get_mut(&mut self) -> Option<&mut V>;
        fn insert(&mut self, key: K, value: V) -> Option<V>; fn remove(&mut self) -> Option<V>;
        fn entry(&mut self) -> Entry<K, V>;
        fn retain(&mut self, f: impl Fn(&K, &mut V));
        fn keys(&self) -> impl Iterator<Item = &K>; fn into_keys(self) -> impl Iterator<Item = K>;
        fn values(&self) -> impl Iterator<Item = &V>; fn into_values(self) -> impl Iterator<Item = V>;
        fn values_mut(&mut self) -> impl Iterator<Item = &mut V>;
        fn iter(&self) -> impl Iterator<Item = (&K, &V)>; fn iter_mut(&mut self) -> impl Iterator<Item = (&K, &V)>;
        fn range(&mut self) -> impl Iterator<Item = (K, V)>;
    }

    enum Entry<K, V> { Occupied(OccupiedEntry<K, V>), Vacant(VacantEntry<K, V>) }
    impl<K, V> Entry<K, V> {
        fn or_insert(self) -> V; fn or_insert_with(self, f: impl Fn()) -> V; fn or_default(self) -> V;
        fn and_modify(self, f: impl Fn(&mut V)) -> Self;
    }
    struct OccupiedEntry<K, V>;
    impl<K, V> OccupiedEntry<K, V> {
        fn key(&self) -> K; fn get(&self) -> V; fn get_mut(&mut self) -> V;
        fn into_mut(self) -> V; fn remove(self) -> V;
    }
    struct VacantEntry<K, V>;
    impl<K, V> VacantEntry<K, V> { fn key(&self) -> K; fn insert(self) -> V; }

    struct VecDeque<T>;
    impl<T> IntoIterator for VecDeque<T> { type Item = T; }
    impl<T> VecDeque<T> {
        fn new() -> Self; fn with_capacity() -> Self;
        fn pop_front(&self) -> Option<T>; fn pop_back(&self) -> Option<T>; fn remove(&self) -> Option<T>;
        fn front(&self) -> Option<T>; fn front_mut(&self) -> Option<T>; fn get(&self) -> Option<T>;
        fn back(&self) -> Option<T>; fn back_mut(&self) -> Option<T>; fn get_mut(&self) -> Option<T>;
        fn index(&self) -> &T; fn iter_mut(&mut self) -> impl Iterator<Item = &mut T>;
        fn iter(&self) -> impl Iterator<Item = &T>; fn drain(&mut self) -> impl Iterator<Item = T>;
        fn retain(&mut self, f: impl Fn(&T));
    }

    struct HashSet<T>;
    impl<T> IntoIterator for HashSet<T> { type Item = T; }
    impl<T> HashSet<T> {
        fn new() -> Self; fn with_capacity() -> Self;
        fn get(&self) -> Option<T>; fn take(&self) -> Option<T>;
        fn iter(&self) -> impl Iterator<Item = &T>; fn drain(&mut self) -> impl Iterator<Item = T>;
        fn retain(&mut self, f: impl Fn(&T));
    }

    struct BTreeSet<T>;
    impl<T> IntoIterator for BTreeSet<T> { type Item = T; }
    impl<T> BTreeSet<T> {
        fn new() -> Self; fn with_capacity() -> Self;
        fn get(&self) -> Option<T>; fn first(&self) -> Option<T>; fn last(&self) -> Option<T>;
        fn iter(&self) -> impl Iterator<Item = &T>; fn drain(&mut self) -> impl Iterator<Item = T>;
        fn retain(&mut self, f: impl Fn(&T));
    }

    struct BinaryHeap<T>;
    impl<T> IntoIterator for BinaryHeap<T> { type Item = T; }
    impl<T> BinaryHeap<T> {
        fn new() -> Self; fn with_capacity() -> Self;
        fn pop(&self) -> Option<T>; fn peek(&self) -> Option<T>;
        fn iter(&self) -> impl Iterator<Item = &T>; fn drain(&mut self) -> impl Iterator<Item = T>;
        fn retain(&mut self, f: impl Fn(&T));
    }
}
