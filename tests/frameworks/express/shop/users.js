const { Router } = require("express");
const handlers = require("./handlers");
const { audit, wrap } = require("./middleware");

const router = Router();
const checks = [audit, (req, res, next) => next()];
router.get("/", handlers.list);
router.post("/", ...checks, handlers.create);
router
  .route("/:id")
  .get(handlers.show)
  .delete([audit], wrap(async (req, res) => res.end()));

function orders(req, res) {}
const nested = () => Router().get("/", orders).put("/:order", orders);
router.use("/:id/orders", [audit, nested()]);

module.exports = router;
