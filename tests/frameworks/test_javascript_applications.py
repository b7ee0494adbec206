"""Routes from folders, tables through ORMs, and requests through clients."""

import json


def package(*dependencies):
    return json.dumps({"dependencies": dict.fromkeys(dependencies, "*")})


def default(name):
    return f"export default function {name}() {{}}"


def dead(graph):
    return {hit.symbol.name for hit in graph.unused(library=False)}


def uses(graph):
    """Each table, with the names of its readers and of its writers."""
    return {
        t.name: tuple(" ".join(sorted(s.name for s in group)) for group in (t.readers, t.writers))
        for t in graph.tables()
    }


def test_next(build, table):
    graph = build(
        {
            "web/package.json": package("next"),
            "web/next.config.js": "module.exports = {\n  // basePath: '/old',\n}",
            "web/src/middleware.ts": """
                export function middleware() {}
                export const config = { matcher: ["/((?!api|_next|.*\\\\.png$).*)", "/api/admin/:path*"] };
                """,
            "web/src/app/layout.tsx": default("Root") + "\nexport const metadata = {};",
            "web/src/app/(shop)/layout.tsx": default("Shop"),
            "web/src/app/(shop)/items/[id]/page.tsx": default("Item")
            + "\nexport function generateMetadata() {}",
            "web/src/app/(shop)/items/new/page.tsx": default("New"),
            "web/src/app/docs/[[...path]]/page.tsx": default("Docs"),
            "web/src/app/_drafts/page.tsx": default("Draft"),
            "web/src/app/api/admin/route.ts": """
                import NextAuth from "next-auth";
                function guard(inner) { return inner; }
                function remove() {}
                export const DELETE = guard(remove);
                export const GET = NextAuth({});
                const handler = async () => {};
                export { handler as PUT };
                """,
            "web/src/pages/api/ping/index.ts": default("ping"),
            "web/src/pages/old.tsx": default("Old") + "\nexport async function getServerSideProps() {}",
            "web/src/pages/_app.tsx": default("App"),
            "other/package.json": package("react"),
            "other/pages/home.tsx": default("Home"),
        }
    )
    assert table(graph) == {
        "GET /items/[id] Item": ["middleware", "Root", "Shop"],
        "GET /items/new New": ["middleware", "Root", "Shop"],
        "GET /docs/[[...path]] Docs": ["middleware", "Root"],
        "DELETE /api/admin remove": ["middleware", "guard"],
        "GET /api/admin GET": ["middleware"],
        "PUT /api/admin handler": ["middleware"],
        "ANY /api/ping ping": [],
        "GET /old Old": ["middleware", "getServerSideProps"],
    }
    served = [graph.endpoint(f"GET {url}").route.handler.name for url in ("/items/new", "/docs", "/docs/a/b")]
    assert served == ["New", "Docs", "Docs"]
    assert dead(graph) == {"Draft", "Home"}


def test_nuxt(build, table):
    graph = build(
        {
            "package.json": package("nuxt"),
            "app/pages/users/[id].vue": """
                <script setup>
                definePageMeta({ middleware: "auth" });
                await useFetch(() => `/api/users/${id}`);
                $fetch("/api/users/1", { method: "DELETE" });
                </script>
                """,
            "app/pages/index.vue": "<template><Used /></template>",
            "app/components/Used.vue": "<template><p /></template>",
            "app/layouts/default.vue": "<template><slot /></template>",
            "app/components/Spare.vue": "<template><p /></template>",
            "app/middleware/auth.ts": default("auth"),
            "server/middleware/log.ts": "export default defineEventHandler(function log() {});",
            "server/api/users/[id].get.ts": "export default defineEventHandler(async (event) => {});",
            "server/api/users/[id].delete.ts": "export default defineEventHandler(function remove() {});",
            "server/routes/feed.xml.ts": default("feed"),
        }
    )
    assert table(graph) == {
        "GET / Index": ["log"],
        "GET /users/[id] Id": ["log", "auth"],
        "GET /api/users/[id] default": ["log"],
        "DELETE /api/users/[id] remove": ["log"],
        "ANY /feed.xml feed": ["log"],
    }
    assert {hit.symbol.name for hit in graph.callers("remove")} == {"Id"}
    assert {hit.symbol.name for hit in graph.callers("server/api/users/[id].get.ts::default")} == {"Id"}
    assert dead(graph) == {"Spare"}


def test_sveltekit(build, table):
    graph = build(
        {
            "package.json": package("@sveltejs/kit"),
            "src/hooks.server.ts": """
                import { sequence } from "@sveltejs/kit/hooks";
                function first() {}
                function second() {}
                export const handle = sequence(first, second);
                """,
            "src/routes/+layout.svelte": "<slot />",
            "src/routes/(app)/+layout.server.ts": "export function load() {}",
            "src/routes/(app)/notes/[id]/+page.svelte": "<p></p>",
            "src/routes/(app)/notes/[id]/+page.server.ts": """
                export const prerender = false;
                export const load = async ({ fetch }) => fetch("/api/a/b");
                export const actions = { save: async () => {} };
                """,
            "src/routes/api/[...rest]/+server.ts": "export function GET() {}\nfunction spare() {}",
        }
    )
    assert table(graph) == {
        "GET /notes/[id] Page": ["first", "second", "load", "load"],
        "POST /notes/[id] save": ["first", "second"],
        "GET /api/[...rest] GET": ["first", "second"],
    }
    assert [hit.symbol.name for hit in graph.callers("GET")] == ["load"]
    assert dead(graph) == {"spare"}


def test_prisma(build):
    graph = build(
        schema_prisma="""
            model User {
              posts BlogPost[]
              @@map("users")
            }
            model BlogPost {
              id Int @id
            }
            // model Gone {
            // }
            """,
        main_ts="""
            import { PrismaClient } from "./generated/client";
            const prisma = new PrismaClient();
            const list = () => prisma.user.findMany({ include: { posts: true } });
            const sign = () => prisma.user.create({ data: { posts: { create: [] } } });
            const drop = () => prisma.$transaction((tx) => tx.blogPost.delete({}));
            const raw = (id) => prisma.$executeRaw`UPDATE users SET seen = ${id}`;
            const decoy = (user) => user.update({});
            """,
    )
    assert uses(graph) == {"users": ("list", "raw sign"), "BlogPost": ("list", "drop sign")}


def test_drizzle(build):
    graph = build(
        schema_ts="""
            import { pgTable, pgTableCreator } from "drizzle-orm/pg-core";
            const table = pgTableCreator((name) => `app_${name}`);
            export const people = pgTable("users", {});
            export const posts = table("post", {});
            """,
        main_ts="""
            import { drizzle } from "drizzle-orm/node-postgres";
            import * as schema from "./schema";
            import { people, posts } from "./schema";
            const db = drizzle("url", { schema });
            const list = () => db.select().from(people).leftJoin(posts, true);
            const find = () => db.query.people.findFirst();
            const sign = () => db.insert(people).values({});
            const drop = () => db.transaction((tx) => tx.delete(posts));
            const decoy = () => Array.from(posts);
            """,
    )
    assert uses(graph) == {"users": ("find list", "sign"), "app_post": ("list", "drop")}
    assert {each.model.name for each in graph.tables()} == {"people", "posts"}


def test_typeorm(build):
    graph = build(
        main_ts="""
            import { BaseEntity, DataSource, Entity, Repository } from "typeorm";
            @Entity("users") class User { greet() {} }
            @Entity() class BlogPost extends BaseEntity { publish() {} }
            class Users extends Repository<User> { named() { return this.findBy({}); } }
            class Service {
              constructor(private users: Repository<User>, private source: DataSource) {}
              async login() { (await this.users.findOneBy({})).greet(); }
              sign(user: User) { this.source.manager.save(user); }
              purge() { this.source.createQueryBuilder().delete().from(BlogPost).execute(); }
              async latest() { (await BlogPost.findOne({})).publish(); }
              edit(post: BlogPost) { post.save(); }
            }
            """
    )
    assert uses(graph) == {"users": ("login named", "sign"), "blog_post": ("latest", "edit purge")}
    assert [hit.symbol.name for name in ("greet", "publish") for hit in graph.callers(name)] == [
        "login",
        "latest",
    ]


def test_clients(build):
    graph = build(
        main_ts="""
            import { HttpClient } from "@angular/common/http";
            import { request as __request } from "./core/request";
            import createClient from "openapi-fetch";
            const send = (method: string, path: string) => fetch(`/api${path}`, { method });
            const useApi = () => ({ post: (path: string) => send("POST", path) });
            const wrapped = () => useApi().post("/wrapped");
            interface Requests { put(url: string): void }
            abstract class Crud {
              abstract base: string;
              constructor(public requests: Requests) {}
              replace() { this.requests.put(this.base); }
            }
            class Books extends Crud { base = "/api/books"; }
            class Films extends Crud { base = "/api/films"; }
            const generic = (books: Books) => books.replace();
            const angular = (http: HttpClient) => http.delete("/api/angular");
            const generated = (client) => client.post({ url: "/api/items/{id}" });
            const legacy = () => __request({}, { method: "PATCH", url: "/api/legacy" });
            const typed = () => createClient().GET("/api/typed");
            const filled = (id) => fetch("/api/items/{id}".replace("{id}", id));
            const decoy = (router) => [new Map().get("/key"), router.get("/route", () => {})];
            """
    )
    assert {(each.symbol.name, each.verb, each.text) for each in graph.effects(kind="request")} == {
        ("wrapped", "POST", "/api/wrapped"),
        ("generic", "PUT", "/api/books"),
        ("angular", "DELETE", "/api/angular"),
        ("generated", "POST", "/api/items/{id}"),
        ("legacy", "PATCH", "/api/legacy"),
        ("typed", "GET", "{?}/api/typed"),
        ("filled", "GET", "/api/items/{?}"),
    }


def test_a_handler_renders_its_template(build):
    graph = build(
        main_js="""
            require("express")().get("/", function home(req, res) { res.render("pages/home"); });
            function decoy(view) { view.render("chart"); }
            """
    )
    assert [(each.symbol.name, each.text) for each in graph.effects("template")] == [("home", "pages/home")]
