pub use self::extract::{Extension, Form, Json};

struct Router;
impl Router {
    fn new() -> Self; fn default() -> Self;
    fn route(self) -> Self; fn route_service(self) -> Self;
    fn nest(self) -> Self; fn nest_service(self) -> Self; fn merge(self) -> Self;
    fn layer(self) -> Self; fn route_layer(self) -> Self; fn with_state(self) -> Self;
    fn fallback(self) -> Self; fn fallback_service(self) -> Self; fn method_not_allowed_fallback(self) -> Self;
}

mod routing { pub use super::Router; }

mod extract {
    #[complete]
    struct Extension<T>(T);
    impl<T> std::ops::Deref for Extension<T> { type Target = T; fn deref(&self) -> &T; }
    impl<T> Extension<T> { fn into_response(self); fn from_request(); fn from_request_parts(); }

    #[complete]
    struct Form<T>(T);
    impl<T> std::ops::Deref for Form<T> { type Target = T; fn deref(&self) -> &T; }
    impl<T> Form<T> { fn into_response(self); fn from_request(); fn from_request_parts(); }

    #[complete]
    struct Json<T>(T);
    impl<T> std::ops::Deref for Json<T> { type Target = T; fn deref(&self) -> &T; }
    impl<T> Json<T> { fn into_response(self); fn from_request(); fn from_request_parts(); }

    #[complete]
    struct Path<T>(T);
    impl<T> std::ops::Deref for Path<T> { type Target = T; fn deref(&self) -> &T; }
    impl<T> Path<T> { fn into_response(self); fn from_request(); fn from_request_parts(); }

    #[complete]
    struct Query<T>(T);
    impl<T> std::ops::Deref for Query<T> { type Target = T; fn deref(&self) -> &T; }
    impl<T> Query<T> { fn into_response(self); fn from_request(); fn from_request_parts(); }

    #[complete]
    struct State<T>(T);
    impl<T> std::ops::Deref for State<T> { type Target = T; fn deref(&self) -> &T; }
    impl<T> State<T> { fn into_response(self); fn from_request(); fn from_request_parts(); }
}
