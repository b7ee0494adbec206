const util = require("util");

const kPen = Symbol("pen");

class Pen {
  draw() {}
}

function Shape() {
  this[kPen] = new Pen();
}

Shape.prototype = {
  draw() {
    this[kPen].draw(); // calls: shapes.js::Pen.draw; never: shapes.js::Shape.draw
  },
};

Shape.blank = function () {
  return new Shape();
};

function Ring() {
  Shape.call(this); // calls: shapes.js::Shape
}

util.inherits(Ring, Shape); // extends: shapes.js::Shape

function Star() {}

Star.prototype = Object.create(Shape.prototype); // extends: shapes.js::Shape

Star.prototype.draw = function () { // overrides: shapes.js::Shape.draw
  Shape.prototype.draw.apply(this, arguments); // calls: shapes.js::Shape.draw
};

const brushes = {};

module.exports = { Shape, Ring, Star, brushes };
