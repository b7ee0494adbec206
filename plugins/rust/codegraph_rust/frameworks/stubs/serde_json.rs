fn from_str<T>() -> Result<T>;
fn from_slice<T>() -> Result<T>;
fn from_value<T>() -> Result<T>;
fn from_reader<R, T>() -> Result<T>;
