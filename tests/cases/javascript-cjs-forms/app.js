var app = (module.exports = Object.create(null));

app.start = function () {
  this.stop(); // calls: app.js::app.stop; never: tools.js::stop
};

app.stop = function () {};
