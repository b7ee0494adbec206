const { Hono } = require("hono");
const { note } = require("./trace");

async function log(c, next) { note("log"); await next(); }
async function auth(c, next) { note("auth"); await next(); }
function byId(c) { note("byId"); return c.text(""); }
function me(c) { note("me"); return c.text(""); }
function show(c) { note("show"); return c.text(""); }

const users = new Hono().get("/:id{[0-9]+}", byId).get("/:name", show).post(auth, me).get("/me", me);
const app = new Hono().basePath("/v1");
app.get("/early", show);
app.use(log);
app.use("/admin/*", auth);
app.route("/users", users);
app.on(["PUT", "DELETE"], "/admin/:id?", show);
module.exports = app;
