const { Shape, brushes } = require("./shapes");

Shape.prototype.fill = function () {
  this.draw(); // calls: shapes.js::Shape.draw
};

brushes.fill = function () {};
