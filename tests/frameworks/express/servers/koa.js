const Koa = require("koa");
const Router = require("@koa/router");
const { note } = require("./trace");

async function log(ctx, next) { note("log"); await next(); }
async function auth(ctx, next) { note("auth"); await next(); }
async function load(id, ctx, next) { note("load"); await next(); }
async function byId(ctx) { note("byId"); }
async function me(ctx) { note("me"); }
async function show(ctx) { note("show"); }

const posts = new Router();
posts.get("post", "/:post", auth, show).param("post", load);
const users = new Router({ prefix: "/users" });
users.get("/open/list", show);
users.use(auth);
users.get("/:id", byId);
users.get("/me", me);
const api = new Router();
api.use("/posts", posts.routes());
const app = new Koa();
app.use(log).use(users.routes()).use(users.allowedMethods());
app.use(api.routes());
module.exports = app.callback();
