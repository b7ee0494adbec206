module.exports = {
  log(req, res, next) {},
  auth(req, res, next) {},
  audit(req, res, next) {},
  wrap: (handler) => (req, res, next) => handler(req, res).catch(next),
};
