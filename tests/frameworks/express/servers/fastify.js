const Fastify = require("fastify");
const shared = require("fastify-plugin");
const { note } = require("./trace");

async function late() { note("late"); }
async function inner() { note("inner"); }
async function byId() { note("byId"); return ""; }
async function me() { note("me"); return ""; }
async function show() { note("show"); return ""; }

const app = Fastify();
app.register(async (users) => users.get("/:id", byId).get("/me", me).get("/", show), { prefix: "/users" });
app.register(shared(async (own) => own.get("/shared", show), { encapsulate: false }), { prefix: "/lost" });
app.register(shared(async (own) => own.addHook("preHandler", inner).get("/a", show), { encapsulate: true }), { prefix: "/kept" });
app.register(async (own) => own.get("-beta", show), { prefix: "/v1" });
app.get("/name::verb", show);
app.addHook("onRequest", late);
module.exports = app;
