function build() {
  return { start, stop() {} };
}

function start() {}

module.exports = build;
module.exports.version = function () {};
exports = module.exports;
