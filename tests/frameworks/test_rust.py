"""axum, actix-web, sqlx, Diesel and the standard library, in one workspace."""

import pytest

import codegraph

AXUM = """
use axum::extract::{FromRequestParts, Path, Query, State};
use axum::routing::{any, get, post};
use axum::{middleware, Json, Router};
use std::sync::Arc;
use tower::ServiceBuilder;

struct Shop;
impl Shop { fn sell(&self) {} }
struct User;
impl<S> FromRequestParts<S> for User { async fn from_request_parts() {} }
struct Filter { name: String, limit: u32 }
struct Row;
impl Row { fn show(&self) {} }
const PREFIX: &str = "/v1";

async fn first() {}
async fn second() {}
async fn admin_only() {}
async fn health() {}
async fn create(user: User, State(shop): State<Arc<Shop>>) { shop.sell(); }
async fn maybe(user: Option<User>) {}
async fn list(Query(filter): Query<Filter>) -> anyhow::Result<()> {
    sqlx::query(&format!("select * from items where name = '{}'", filter.name));
    sqlx::query(&format!("select * from items limit {}", filter.limit));
    sqlx::query("delete from carts where name = $1").bind(filter.name);
    sqlx::query_as!(Row, "select * from prices").fetch_one(pool).await.context("no price")?.show();
    std::env::var("SHOP_KEY");
    Ok(())
}

fn items() -> Router {
    Router::new()
        .route("/", get(list).post(create))
        .route_layer(middleware::from_fn_with_state((), admin_only))
        .route("/{id}", get(maybe))
}

fn app() -> anyhow::Result<Router> {
    let mut app = Router::new().nest(&format!("{PREFIX}/items"), items());
    app = app.layer(ServiceBuilder::new().layer(middleware::from_fn(first)).layer(middleware::from_fn(second)));
    Ok(app.route("/health", any(health)).route("/inline", post(|| async {}).layer(middleware::from_fn(first))))
}

struct Stock;
impl Stock { fn count(&self) {} }
fn stock(all: parking_lot::Mutex<indexmap::IndexMap<u8, Stock>>) { all.lock().values().sorted().any(|each| each.count()); }
use itertools::Itertools;

async fn main() { axum::serve(listener, app()?).await; }
"""
ACTIX = """
use actix_web::middleware::from_fn;
use actix_web::{get, route, web, App, HttpServer};
use diesel::prelude::*;

diesel::table! { posts (id) { id -> Int4, title -> Text, } }
diesel::table! { tags (id) { id -> Int4, } }
struct Post;
impl Post { fn publish(&self) {} }
struct Auth;
async fn inner() {}
async fn outer() {}
async fn audit() {}

#[get("/posts/{id}")]
async fn show(path: web::Path<String>) {
    posts::table.filter(posts::id.eq(1)).first::<Post>(connection).unwrap().publish();
    std::fs::read(path.into_inner());
}
#[route("/both", method = "GET", method = "HEAD", wrap = "from_fn(audit)")]
async fn both() {}
async fn remove() {
    use crate::tags::dsl::*;
    diesel::delete(tags.filter(id.eq(1))).execute(connection);
}

fn configure(config: &mut web::ServiceConfig) {
    config.service(web::scope("blog").service(show).wrap(Auth));
    config.service(web::resource("/tags").route(web::delete().to(remove)));
}

async fn main() {
    HttpServer::new(|| App::new().wrap(from_fn(inner)).configure(configure).service(both).wrap(from_fn(outer)));
}
"""


def manifest(name, *crates):
    return "\n".join(
        ["[package]", f'name = "{name}"', "[dependencies]", *[f'{each} = "1"' for each in crates]]
    )


@pytest.fixture(scope="module")
def graph():
    return codegraph.index_sources(
        {
            "a/Cargo.toml": manifest(
                "a", "anyhow", "axum", "indexmap", "itertools", "parking_lot", "sqlx", "tower"
            ),
            "a/src/main.rs": AXUM,
            "b/Cargo.toml": manifest("b", "actix-web", "diesel"),
            "b/src/main.rs": ACTIX,
        }
    )


def routes(graph, folder):
    return {
        route.name: [each.name for each in (*route.middleware, route.handler)]
        for route in graph.routes()
        if route.file.startswith(folder)
    }


def test_an_axum_layer_guards_only_the_routes_before_it(graph):
    assert routes(graph, "a/") == {
        "GET /v1/items": ["first", "second", "admin_only", "list"],
        "POST /v1/items": ["first", "second", "admin_only", "from_request_parts", "create"],
        "GET /v1/items/{id}": ["first", "second", "maybe"],
        "ANY /health": ["health"],
        "POST /inline": ["first", "<POST /inline>"],
    }


def test_actix_middleware_runs_from_the_last_added(graph):
    assert routes(graph, "b/") == {
        "GET /blog/posts/{id}": ["outer", "inner", "Auth", "show"],
        "DELETE /tags": ["outer", "inner", "remove"],
        "GET /both": ["outer", "inner", "audit", "both"],
        "HEAD /both": ["outer", "inner", "audit", "both"],
    }


def test_routes_without_a_guard(graph):
    unguarded = {route.name for route in graph.routes(without="admin_only") if route.file.startswith("a/")}
    assert unguarded == {"GET /v1/items/{id}", "ANY /health", "POST /inline"}


@pytest.mark.parametrize(
    ("method", "caller"), [("sell", "create"), ("count", "stock"), ("Row.show", "list"), ("publish", "show")]
)
def test_types_travel_through_extractors_and_rows(graph, method, caller):
    assert [(hit.symbol.name, hit.confidence) for hit in graph.callers(method)] == [(caller, "exact")]


def test_tables(graph):
    found = {
        each.name: ([s.name for s in each.readers], [s.name for s in each.writers]) for each in graph.tables()
    }
    assert found == {
        "carts": ([], ["list"]),
        "items": (["list"], []),
        "prices": (["list"], []),
        "posts": (["show"], []),
        "tags": ([], ["remove"]),
    }


def test_effects(graph):
    found = {(each.kind, each.text) for each in graph.effects() if each.kind != "sql"}
    assert found == {("env", "SHOP_KEY"), ("error", "no price")}


def test_only_request_text_flows_to_a_sink(graph):
    assert sorted((flow.sink, flow.file, flow.line) for flow in graph.flows()) == [
        ("path", "b/src/main.rs", 18),
        ("sql", "a/src/main.rs", 24),
    ]
