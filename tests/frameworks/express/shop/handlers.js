const { wrap } = require("./middleware");

exports.list = wrap(async (req, res) => res.json([]));
exports.create = (req, res) => res.end();
exports.show = (req, res) => res.end();
