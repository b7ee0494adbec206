module.exports = {
  ...require("./more"),
  start() {
    this.stop(); // calls: tools.js::stop
    module.exports.stop(); // calls: tools.js::stop
  },
  stop: () => {},
};
