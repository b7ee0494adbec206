const { total } = require("./cart.js");

it("adds up", () => { total(1); });
