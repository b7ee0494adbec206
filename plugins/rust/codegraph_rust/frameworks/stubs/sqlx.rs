type Result<T> = std::result::Result<T, Error>;

fn query<D>(sql: &str) -> Query;
fn query_as<D, T>(sql: &str) -> Query<T>;
fn query_scalar<D, T>(sql: &str) -> Query<T>;
#[as_macro] fn query() -> Query;
#[as_macro] fn query_as<T>(row: T) -> Query<T>;
#[as_macro] fn query_scalar() -> Query;

struct Query<T>;
impl<T> Query<T> {
    fn bind(self) -> Self;
    fn map<U>(self, f: impl Fn(T) -> U) -> Query<U>;
    async fn execute(self) -> Result<QueryResult>;
    async fn fetch_one(self) -> Result<T>;
    async fn fetch_optional(self) -> Result<Option<T>>;
    async fn fetch_all(self) -> Result<Vec<T>>;
}

struct Error;
struct QueryResult;
struct QueryBuilder;
impl QueryBuilder { fn new() -> Self; fn push(&mut self) -> Self; fn push_bind(&mut self) -> Self; }
