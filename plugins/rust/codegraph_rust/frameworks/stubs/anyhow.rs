type Result<T> = std::result::Result<T, Error>;

struct Error;

fn Ok<T>(value: T) -> Result<T>;

impl<T, E> std::result::Result<T, E> { fn context(self) -> Result<T>; fn with_context(self, f: impl Fn()) -> Result<T>; }
impl<T> Option<T> { fn context(self) -> Result<T>; fn with_context(self, f: impl Fn()) -> Result<T>; }
