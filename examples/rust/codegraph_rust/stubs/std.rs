// The parts of `std`, `core` and `alloc` through which a repository's own types travel.

mod boxed { pub use prelude::Box; }
mod option { pub use prelude::Option; }
mod result { pub use prelude::Result; }
mod string { pub use prelude::{String, ToString}; }
mod vec { pub use prelude::Vec; }
mod default { pub use prelude::Default; }
mod convert { pub use prelude::{AsMut, AsRef, From, Into, TryFrom, TryInto}; }
mod future { pub use prelude::Future; }
mod iter { pub use prelude::{DoubleEndedIterator, ExactSizeIterator, Extend, FromIterator, IntoIterator, Iterator}; }

mod error { trait Error { fn source(&self); fn description(&self); fn cause(&self); } }
mod hash { trait Hash { fn hash(&self); } }
mod str { trait FromStr { fn from_str() -> Result<Self>; } }

mod fmt {
    trait Debug { fn fmt(&self); }
    trait Display { fn fmt(&self); }
}

mod io { type Result<T> = std::result::Result<T, std::io::Error>; }

mod mem {
    fn replace<T>(place: &mut T) -> T;
    fn take<T>(place: &mut T) -> T;
}

mod ops {
    trait Deref { fn deref(&self); }
    trait DerefMut { fn deref_mut(&mut self); }
}

mod borrow {
    #[complete]
    enum Cow<T> { Borrowed(T), Owned(T) }
    impl<T> std::ops::Deref for Cow<T> { type Target = T; fn deref(&self) -> &T; }
    impl<T> Cow<T> { fn clone(&self) -> Self; fn into_owned(self); fn to_mut(&mut self); fn from() -> Self; }
}

mod cell {
    struct Cell<T>;
    impl<T> Cell<T> { fn new<U>(value: U) -> Cell<U>; fn get(&self) -> T; fn take(&self) -> T; }

    struct RefCell<T>;
    impl<T> RefCell<T> {
        fn new<U>(value: U) -> RefCell<U>;
        fn borrow(&self) -> &T;
        fn borrow_mut(&self) -> &mut T;
        fn into_inner(self) -> T;
    }
}

mod pin {
    #[complete]
    struct Pin<P>;
    impl<P> std::ops::Deref for Pin<P> { type Target = P; fn deref(&self) -> &P; }
    impl<P> Pin<P> {
        fn new<U>(pointer: U) -> Pin<U>;
        fn new_unchecked<U>(pointer: U) -> Pin<U>;
        fn as_ref(&self) -> Self;
        fn as_mut(&mut self) -> Self;
        fn get_mut(self) -> P;
        fn get_unchecked_mut(self) -> P;
    }
}

mod rc {
    #[complete]
    struct Rc<T>;
    impl<T> std::ops::Deref for Rc<T> { type Target = T; fn deref(&self) -> &T; }
    impl<T> Rc<T> {
        fn new<U>(value: U) -> Rc<U>;
        fn clone(&self) -> Self;
        fn as_ref(&self) -> &T;
        fn from_raw(); fn into_raw(); fn ptr_eq(); fn strong_count(); fn try_unwrap();
    }
}

mod sync {
    #[complete]
    struct Arc<T>;
    impl<T> std::ops::Deref for Arc<T> { type Target = T; fn deref(&self) -> &T; }
    impl<T> Arc<T> {
        fn new<U>(value: U) -> Arc<U>;
        fn clone(&self) -> Self;
        fn as_ref(&self) -> &T;
        fn from_raw(); fn into_raw(); fn ptr_eq(); fn strong_count(); fn try_unwrap();
    }

    struct Mutex<T>;
    impl<T> Mutex<T> { fn new<U>(value: U) -> Mutex<U>; fn lock(&self) -> Result<T>; }

    struct RwLock<T>;
    impl<T> RwLock<T> {
        fn new<U>(value: U) -> RwLock<U>;
        fn read(&self) -> Result<T>;
        fn write(&self) -> Result<T>;
    }
}

mod collections {
    struct HashMap<K, V>;
    impl<K, V> HashMap<K, V> {
        fn new() -> Self;
        fn index(&self) -> &V;
        fn get(&self) -> Option<&V>;
        fn get_mut(&mut self) -> Option<&mut V>;
        fn remove(&mut self) -> Option<V>;
        fn entry(&mut self) -> Entry<V>;
        fn keys(&self) -> impl Iterator<Item = &K>;
        fn values(&self) -> impl Iterator<Item = &V>;
        fn values_mut(&mut self) -> impl Iterator<Item = &mut V>;
        fn iter(&self) -> impl Iterator<Item = (&K, &V)>;
        fn into_iter(self) -> impl Iterator<Item = (K, V)>;
    }

    struct BTreeMap<K, V>;
    impl<K, V> BTreeMap<K, V> {
        fn new() -> Self;
        fn index(&self) -> &V;
        fn get(&self) -> Option<&V>;
        fn get_mut(&mut self) -> Option<&mut V>;
        fn remove(&mut self) -> Option<V>;
        fn entry(&mut self) -> Entry<V>;
        fn keys(&self) -> impl Iterator<Item = &K>;
        fn values(&self) -> impl Iterator<Item = &V>;
        fn values_mut(&mut self) -> impl Iterator<Item = &mut V>;
        fn iter(&self) -> impl Iterator<Item = (&K, &V)>;
        fn into_iter(self) -> impl Iterator<Item = (K, V)>;
    }

    struct Entry<V>;
    impl<V> Entry<V> { fn or_insert(self) -> V; fn or_insert_with(self) -> V; fn or_default(self) -> V; }

    struct VecDeque<T>;
    impl<T> VecDeque<T> {
        fn pop_front(&mut self) -> Option<T>;
        fn pop_back(&mut self) -> Option<T>;
        fn iter(&self) -> impl Iterator<Item = &T>;
        fn into_iter(self) -> impl Iterator<Item = T>;
    }
}
