mod sync { type Lazy<T> = std::sync::LazyLock<T>; type OnceCell<T> = std::sync::OnceLock<T>; }
mod unsync { pub use super::sync::{Lazy, OnceCell}; }
