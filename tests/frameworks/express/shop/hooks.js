module.exports = (app, prefix) => {
  app.post(prefix + "/mail", (req, res) => res.end());
  app.route(`${prefix}/mail`).patch((req, res) => res.end());
};
