const express = require("express");
const { auth, audit, log } = require("./middleware");
const { API } = require("./paths");

const app = express().use(log);
app.set("title", "Shop");
app.get("title");
app.get("/", function home(req, res) {});
app.get(["/health", "/healthz"], (req, res) => res.end());
app.use(express.json());
app.use(`${API}/users`, auth, require("./users"));

const admin = express();
admin.use(auth).get("/stats", function stats(req, res) {});
admin.use(audit);
admin.post("/reset", (req, res) => res.end());
app.use(["/admin", "/staff"], admin);

[
  { path: "/cart", router: express.Router().get("/", function cart(req, res) {}) },
  { path: "/help", router: express.Router().get("/:topic", function help(req, res) {}) },
].forEach(({ path, router }) => app.use(path, router));

require("./hooks")(app, "/hooks");
app.use(function notFound(req, res) {});
app.use(function failed(error, req, res, next) {});

module.exports = app;
