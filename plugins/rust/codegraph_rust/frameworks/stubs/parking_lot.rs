// A guard is taken to be what it guards.
type MutexGuard<T> = T; type RwLockReadGuard<T> = T; type RwLockWriteGuard<T> = T;

struct Mutex<T>;
impl<T> Mutex<T> { fn new(value: T) -> Self; fn lock(&self) -> T; fn try_lock(&self) -> Option<T>; }

struct RwLock<T>;
impl<T> RwLock<T> { fn new(value: T) -> Self; fn read(&self) -> T; fn write(&self) -> T; }
