"""Fastify, NestJS, jobs, effects and flows. Express has a file of its own."""


def test_fastify_plugins_and_hooks(build, table):
    graph = build(
        main_js="""
            const app = require("fastify")({ logger: true });
            app.get("/", function home() {});
            app.addHook("preHandler", function load() {}).addHook("onSend", function late() {});
            app.register(require("./auth"), { prefix: "/ignored" });
            app.register(import("./books.mjs"), { prefix: "/books" });
            app.register(async (inner, options) => {
              inner.addHook("onRequest", inner.own);
              inner.register(require("./more"), options);
            }, { prefix: "/v1" });
            """,
        auth_js="""
            const fp = require("fastify-plugin");
            module.exports = fp(async (app) => {
              app.addHook("onRequest", function token() {});
              app.post("/login", async () => {});
            });
            """,
        books_mjs="""
            const options = { onRequest: [function early() {}], preHandler() {} };
            export default async function books(app) {
              app.get("/", options, function list() {}).put("/:id", { handler: function replace() {} });
              app.route({ method: ["POST", "PATCH"], url: "/:id", preValidation: check, handler: save });
            }
            function check() {}
            function save() {}
            """,
        more_js='module.exports = async (app) => app.all("/more", function more() {});',
    )
    assert table(graph) == {
        "GET / home": ["token", "load"],
        "POST /login <POST /login>": ["token", "load"],
        "GET /books list": ["token", "early", "load", "preHandler"],
        "PUT /books/:id handler": ["token", "load"],
        "POST /books/:id save": ["token", "check", "load"],
        "PATCH /books/:id save": ["token", "check", "load"],
        "ANY /v1{?}/more more": ["token", "own", "load"],
    }
    assert {route.confidence for route in graph.routes()} == {"exact"}


def test_fastify_in_typescript_and_its_decoys(build):
    graph = build(
        main_ts="""
            import Fastify, { type FastifyInstance, type FastifyPluginAsync } from "fastify";
            import { fastify as own } from "./own";
            const app: FastifyInstance = Fastify();
            async function typed(instance: FastifyInstance) { instance.get<{}>("/typed", () => 1); }
            await app.register(typed, { prefix: "/api" });
            export const loaded: FastifyPluginAsync = async (instance) => instance.get("/loaded", () => 1);
            own().get("/own", () => 1);
            own().route({ method: "GET", url: "/own", handler() {} });
            export function stray(fastify) { fastify.get("/stray", () => 1); }
            """,
        own_ts="export const fastify = () => ({ get(...given: any[]) {}, route(options: any) {} });",
    )
    assert {r.name: r.confidence for r in graph.routes()} == {
        "GET /api/typed": "exact",
        "GET /loaded": "possible",
    }


NEST = {
    "main_ts": """
        import { NestFactory, APP_GUARD, RouterModule } from "@nestjs/core";
        import { Module, ValidationPipe, forwardRef, type MiddlewareConsumer } from "@nestjs/common";
        import { Cats, Dogs } from "./pets";
        import { Everyone, Log, Timing } from "./parts";
        @Module({ imports: [forwardRef(() => Main)], controllers: [Cats] })
        class CatsModule {}
        @Module({})
        class DogsModule {
          static register() { return { module: DogsModule, controllers: [Dogs] }; }
        }
        @Module({
          imports: [
            forwardRef(() => CatsModule),
            DogsModule.register(),
            RouterModule.register([{ path: "kennel", module: DogsModule }]),
          ],
          providers: [{ provide: APP_GUARD, useClass: Everyone }],
        })
        class Main {
          configure(consumer: MiddlewareConsumer) { consumer.apply(Log).forRoutes("cats"); }
        }
        async function start() {
          const app = await NestFactory.create(Main);
          app.setGlobalPrefix("api");
          app.useGlobalPipes(new ValidationPipe());
          app.useGlobalInterceptors(new Timing());
        }
        """,
    "parts_ts": """
        import { UseGuards, applyDecorators } from "@nestjs/common";
        export class Everyone { canActivate() {} }
        export class Member { canActivate() {} }
        export class Owner { canActivate() {} }
        export class Timing { intercept() {} }
        export class Log { use() {} }
        export const Only = (guard) => applyDecorators(UseGuards(guard));
        """,
    "pets_ts": """
        import { Controller, Delete, Get, Param, ParseIntPipe, UseGuards } from "@nestjs/common";
        import { Cron, CronExpression } from "@nestjs/schedule";
        import { execSync } from "node:child_process";
        import { Member, Only, Owner } from "./parts";
        class Base { @Get() list() {} }
        @UseGuards(Member)
        @Controller("cats")
        export class Cats extends Base {
          @Delete(":id")
          @Only(Owner)
          remove(@Param("id", ParseIntPipe) id: number) { execSync(`rm ${id}`); }
          @Cron(CronExpression.EVERY_HOUR)
          feed() {}
        }
        @Controller({ path: "dogs" })
        export class Dogs {
          @Get(["find/:name", "seek/:name"])
          find(@Param("name") name: string) { execSync(`grep ${name}`); }
        }
        """,
    "decoy_ts": """
        const Controller = (path) => (target) => {}, Get = (path) => (target) => {}, Cron = Get;
        @Controller("own") class Own { @Get("route") route() {} @Cron("* * * * *") job() {} }
        """,
}


def test_nest(build, table):
    graph = build(**NEST)
    guards = ["Log.use", "Everyone.canActivate", "Member.canActivate"]
    rest = ["Timing.intercept", "@nestjs/common.ValidationPipe"]
    assert table(graph, lambda symbol: symbol.qualified_name) == {
        "GET /api/cats Base.list": [*guards, *rest],
        "DELETE /api/cats/:id Cats.remove": [
            *guards,
            "Owner.canActivate",
            *rest,
            "@nestjs/common.ParseIntPipe",
        ],
        "GET /api/kennel/dogs/find/:name Dogs.find": ["Everyone.canActivate", *rest],
        "GET /api/kennel/dogs/seek/:name Dogs.find": ["Everyone.canActivate", *rest],
    }
    assert [(job.name, job.symbol.name) for job in graph.entry_points("job")] == [("EVERY_HOUR", "feed")]
    assert [(flow.symbol.name, flow.sink) for flow in graph.flows()] == [("find", "shell")]


def test_jobs(build):
    graph = build(
        jobs_js="""
            const cron = require("node-cron");
            const { CronJob } = require("cron");
            const NIGHTLY = "0 3 * * *";
            function sweep() {}
            cron.schedule(NIGHTLY, sweep);
            cron.schedule("* * * * *", () => sweep());
            CronJob.from({ cronTime: "0 0 * * *", onTick: sweep });
            ({ schedule() {} }).schedule("1 1 * * *", sweep);
            """
    )
    jobs = [(job.name, job.symbol.name) for job in graph.entry_points("job")]
    assert jobs == [("0 3 * * *", "sweep"), ("* * * * *", "<job>"), ("0 0 * * *", "sweep")]


def test_environment(build):
    graph = build(
        settings_ts="""
            import { env } from "node:process";
            const { HOST, PORT: port = "80" } = process.env;
            const read = (name: string) => process.env[name];
            export const all = [env.HOME, process.env["PATH"], import.meta.env.VITE_API, read("TOKEN")];
            function own(process: { env: { X: string } }, env: string[]) { return process.env.X + env[0]; }
            """
    )
    assert sorted(e.text for e in graph.effects("env")) == [
        "HOME",
        "HOST",
        "PATH",
        "PORT",
        "TOKEN",
        "VITE_API",
    ]


def test_sql(build):
    graph = build(
        db_ts="""
            import pg, { Pool } from "pg";
            import mysql from "mysql2/promise";
            import Database from "better-sqlite3";
            import { DatabaseSync } from "node:sqlite";
            import knex from "knex";
            const sqlite3 = require("sqlite3").verbose();
            const TABLE = "users";
            class Store {
              constructor(private pool: Pool) {}
              async run() {
                let text: string = "SELECT * ";
                text += `FROM ${TABLE}`;
                this.pool.query(text);
                (await new pg.Pool().connect()).query({ text: 'DELETE FROM carts WHERE a = \\'b\\'' });
                (await mysql.createConnection({})).execute("UPDATE orders SET a = ?", [1]);
              }
            }
            new Database("a").prepare("INSERT INTO logs VALUES (1)").run();
            new DatabaseSync("a").exec("DROP TABLE old");
            new sqlite3.Database("a").all("SELECT * FROM tags");
            knex({}).raw("SELECT * FROM notes");
            export function untyped(db, page) { db.query("SELECT * FROM maybe"); page.query("div > p"); }
            ({ query(text: string) {} }).query("SELECT * FROM decoy");
            """
    )
    assert [(e.verb, *e.tables, e.confidence) for e in graph.effects("sql")] == [
        ("SELECT", "users", "exact"),
        ("DELETE", "carts", "exact"),
        ("UPDATE", "orders", "exact"),
        ("INSERT", "logs", "exact"),
        ("DROP", "old", "exact"),
        ("SELECT", "tags", "exact"),
        ("SELECT", "notes", "exact"),
        ("SELECT", "maybe", "possible"),
    ]


def test_requests(build):
    graph = build(
        api_ts="""
            import axios, { type AxiosInstance } from "axios";
            const connect = () => axios.create({ baseURL: "/api/" });
            class Client {
              private http: AxiosInstance;
              constructor() { this.http = connect(); }
              save(id: string) { return this.http.put(`users/${id}`, {}); }
            }
            connect()({ url: "/ping", method: "head" });
            axios.get("https://example.org/a");
            axios.create().post("/plain");
            fetch("/b", { method: "POST" });
            fetch(new Request("/c", { headers: {} }));
            export const send = (options) => window.fetch("/d", { ...options, headers: {} });
            export function own(fetch: (url: string) => void) { fetch("/decoy"); }
            """
    )
    assert [f"{e.verb} {e.text}" for e in graph.effects("request")] == [
        "PUT /api/users/{?}",
        "HEAD /api/ping",
        "GET https://example.org/a",
        "POST /plain",
        "POST /b",
        "GET /c",
        "GET /d",
    ]


def test_test_clients_reach_their_handlers(build):
    graph = build(
        app_js="""
            exports.web = require("express")().get("/users/:id", function user() {});
            exports.api = require("fastify")().post("/orders", function order() {});
            """,
        app_test_js="""
            const request = require("supertest");
            const { web, api } = require("./app");
            test("shows a user", () => request(web).get("/users/7").expect(200));
            test("takes an order", () => api.inject({ method: "POST", url: "/orders?dry=1" }));
            """,
    )
    assert [hit.symbol.name for hit in graph.tests("user")] == ["shows a user"]
    assert [hit.symbol.name for hit in graph.tests("order")] == ["takes an order"]


def test_a_page_reaches_a_handler_in_another_language(build):
    graph = build(
        page_tsx="export function Profile({ id }) { fetch(`/api/users/${id}`); return <p />; }",
        server_py="""
            from flask import Flask
            app = Flask(__name__)
            @app.get("/api/users/<id>")
            def show(id): ...
            @app.delete("/api/users/<id>")
            def remove(id): ...
            """,
    )
    assert [(hit.symbol.name, hit.confidence) for hit in graph.callers("show")] == [("Profile", "possible")]
    assert list(graph.callers("remove")) == []


def test_flows(build):
    graph = build(
        app_ts="""
            import express, { type Request } from "express";
            import { Pool } from "pg";
            import { exec, spawn } from "child_process";
            import { readFile } from "node:fs/promises";
            import path from "path";
            import sql from "sql-template-strings";
            const app = express(), pool = new Pool();
            const find = (name: string) => pool.query(`SELECT * FROM a WHERE b = '${name}'`); // request sql
            app.get("/:id", async (req, res) => {
              const { id } = req.params;
              find(req.query.name as string);
              pool.query("SELECT * FROM a WHERE b = $1", [id]);
              pool.query({ text: "SELECT * FROM a WHERE b = $1", values: [id] });
              pool.query(sql`SELECT * FROM a WHERE b = ${id}`);
              pool.query("SELECT * FROM a LIMIT " + parseInt(id));
              readFile(path.join("files", id)); // request path
              readFile(path.join("files", path.basename(id)));
              res.sendFile(id); // request path
              res.sendFile(id, { root: "files" });
              spawn("ls", [id]);
              spawn("ls", [id], { shell: true }); // request shell
              fetch(req.body.url.trim()); // request url
            });
            export function helper(request: Request) { exec("ping " + request.get("host")); } // request shell
            exec(process.env.EDITOR); // environment shell
            """
    )
    lines = graph.source("app.ts").splitlines()
    marked = {
        (number, *line.partition("// ")[2].split()) for number, line in enumerate(lines, 1) if "// " in line
    }
    assert {(flow.line, flow.source, flow.sink) for flow in graph.flows()} == marked


def test_errors(build):
    graph = build(
        app_js="""
            const createError = require("http-errors");
            class Missing extends Error {}
            function find() { throw new Missing(); }
            require("express")().get("/a", (req, res, next) => {
              find();
              next(new TypeError("bad"));
              throw createError(404);
            });
            function rethrow() { try { find(); } catch (error) { throw error; } }
            """
    )
    found = [(site.error, [entry.name for entry in site.entry_points]) for site in graph.errors()]
    assert found == [(name, ["GET /a"]) for name in ("Missing", "TypeError", "http-errors.HttpError")]
