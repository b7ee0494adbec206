const express = require("express");
const { note } = require("./trace");

function byId(req, res, next) { note("byId"); req.failed ? next(new Error()) : res.end(); }
function me(req, res) { note("me"); res.end(); }
function show(req, res) { note("show"); res.end(); }
function auth(req, res, next) { note("auth"); next(); }
function admin(req, res, next) { note("admin"); setImmediate(() => next()); }
function load(req, res, next) { note("load"); next(); }

const app = express();
app.get("/users/:id", byId);
app.get("/users/me", me);
app.use("/api", express.Router().use(auth).get("/secret", show));
app.use("/api", express.Router().get("/open", show));
app.get("/optional{/:id}", show);
app.param("account", load);
app.get("/accounts/:account", show);
app.all("/admin/*rest", admin);
app.get("/admin/stats", show);
app.route("/book").all(auth).get(show);
module.exports = app;
