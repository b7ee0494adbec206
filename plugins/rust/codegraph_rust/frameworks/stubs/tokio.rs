pub use self::task::spawn;

mod task {
    fn spawn<T>(future: impl Future<Output = T>) -> JoinHandle<T>;
    fn spawn_blocking<T>(f: impl Fn() -> T) -> JoinHandle<T>;

    struct JoinHandle<T>;
    impl<T> Future for JoinHandle<T> { type Output = Result<T>; }
}

mod time { async fn timeout<D, T>(duration: D, future: impl Future<Output = T>) -> Result<T>; }

// A guard is taken to be what it guards.
mod sync {
    type MutexGuard<T> = T; type RwLockReadGuard<T> = T; type RwLockWriteGuard<T> = T;

    struct Mutex<T>;
    impl<T> Mutex<T> { fn new(value: T) -> Self; async fn lock(&self) -> T; fn try_lock(&self) -> Result<T>; }

    struct RwLock<T>;
    impl<T> RwLock<T> { fn new(value: T) -> Self; async fn read(&self) -> T; async fn write(&self) -> T; }

    mod mpsc {
        struct Receiver<T>;
        impl<T> Receiver<T> { async fn recv(&mut self) -> Option<T>; fn try_recv(&mut self) -> Result<T>; }

        struct UnboundedReceiver<T>;
        impl<T> UnboundedReceiver<T> { async fn recv(&mut self) -> Option<T>; }
    }
}
