type Result<T> = std::result::Result<T>;

struct App;
struct Scope;
struct Resource;

impl App {
    fn new() -> Self;
    fn route(self) -> Self; fn wrap(self) -> Self; fn wrap_fn(self) -> Self;
    fn app_data(self) -> Self; fn data(self) -> Self; fn default_service(self) -> Self;
    fn service(self) -> Self; fn external_resource(self) -> Self;
    fn configure(self, f: impl Fn(&mut web::ServiceConfig)) -> Self;
}

impl Scope {
    fn new() -> Self;
    fn route(self) -> Self; fn wrap(self) -> Self; fn wrap_fn(self) -> Self;
    fn app_data(self) -> Self; fn data(self) -> Self; fn default_service(self) -> Self;
    fn service(self) -> Self; fn guard(self) -> Self;
    fn configure(self, f: impl Fn(&mut web::ServiceConfig)) -> Self;
}

impl Resource {
    fn new() -> Self;
    fn route(self) -> Self; fn wrap(self) -> Self; fn wrap_fn(self) -> Self;
    fn app_data(self) -> Self; fn data(self) -> Self; fn default_service(self) -> Self;
    fn to(self) -> Self; fn guard(self) -> Self; fn name(self) -> Self;
}

mod web {
    fn scope() -> super::Scope;
    fn resource() -> super::Resource;
    async fn block<T>(f: impl Fn() -> T) -> Result<T>;

    struct ServiceConfig;
    impl ServiceConfig {
        fn route(&mut self) -> Self; fn service(&mut self) -> Self; fn app_data(&mut self) -> Self;
        fn default_service(&mut self) -> Self; fn external_resource(&mut self) -> Self;
        fn configure(&mut self, f: impl Fn(&mut ServiceConfig)) -> Self;
    }

    #[complete]
    struct Data<T>;
    impl<T> std::ops::Deref for Data<T> { type Target = T; fn deref(&self) -> &T; }
    impl<T> Data<T> { fn new(value: T) -> Self; fn clone(&self) -> Self; fn get_ref(&self) -> &T; fn into_inner(self) -> T; }

    #[complete]
    struct Form<T>(T);
    impl<T> std::ops::Deref for Form<T> { type Target = T; fn deref(&self) -> &T; }
    impl<T> Form<T> { fn into_inner(self) -> T; }

    #[complete]
    struct Json<T>(T);
    impl<T> std::ops::Deref for Json<T> { type Target = T; fn deref(&self) -> &T; }
    impl<T> Json<T> { fn into_inner(self) -> T; }

    #[complete]
    struct Path<T>;
    impl<T> std::ops::Deref for Path<T> { type Target = T; fn deref(&self) -> &T; }
    impl<T> Path<T> { fn into_inner(self) -> T; }

    #[complete]
    struct Query<T>(T);
    impl<T> std::ops::Deref for Query<T> { type Target = T; fn deref(&self) -> &T; }
    impl<T> Query<T> { fn into_inner(self) -> T; }

    #[complete]
    struct ReqData<T>;
    impl<T> std::ops::Deref for ReqData<T> { type Target = T; fn deref(&self) -> &T; }
    impl<T> ReqData<T> { fn into_inner(self) -> T; }
}
