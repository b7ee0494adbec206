const { test } = require("node:test");
const check = require("node:test");
const { plan } = require("./sum");

test("plans ahead", async (t) => { // external: node:test.test
  t.plan(1); // external: node:test.TestContext.plan; never: sum.js::plan
  await t.test("inner", (inner) => inner.plan(plan())); // calls: sum.js::plan
});

check("by default", (t) => t.skip()); // external: node:test.TestContext.skip
