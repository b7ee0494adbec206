// `Query` stands for the traits of `diesel::prelude`. Each `table!` is one.

type QueryResult<T> = Result<T>;

mod prelude { pub use super::QueryResult; }
mod dsl { pub use super::{delete, insert_into, sql_query, update}; }

fn insert_into() -> Statement; fn insert_or_ignore_into() -> Statement; fn replace_into() -> Statement;
fn update() -> Statement; fn delete() -> Statement; fn sql_query() -> Statement;

struct Query;
impl Query {
    fn filter(self) -> Self; fn or_filter(self) -> Self; fn find(self) -> Self; fn select(self) -> Self;
    fn inner_join(self) -> Self; fn left_join(self) -> Self; fn left_outer_join(self) -> Self; fn on(self) -> Self;
    fn order(self) -> Self; fn order_by(self) -> Self; fn group_by(self) -> Self; fn distinct(self) -> Self;
    fn limit(self) -> Self; fn offset(self) -> Self; fn count(self) -> Self;
    fn for_update(self) -> Self; fn into_boxed(self) -> Self;
    fn first<T>(self) -> Result<T>; fn get_result<T>(self) -> Result<T>;
    fn load<T>(self) -> Result<Vec<T>>; fn get_results<T>(self) -> Result<Vec<T>>;
}

struct Statement;
impl Statement {
    fn values(self) -> Self; fn set(self) -> Self; fn filter(self) -> Self; fn returning(self) -> Self;
    fn on_conflict(self) -> Self; fn do_nothing(self) -> Self; fn do_update(self) -> Self; fn bind(self) -> Self;
    fn execute(self) -> Result<usize>; fn get_result<T>(self) -> Result<T>;
    fn load<T>(self) -> Result<Vec<T>>; fn get_results<T>(self) -> Result<Vec<T>>;
}
