const { Shape, Ring, Star, brushes } = require("./shapes");

new Ring().draw(); // calls: shapes.js::Shape.draw; never: shapes.js::Star.draw
new Star().draw(); // calls: shapes.js::Star.draw
Shape.blank().fill(); // calls: shapes.js::Shape.blank; calls: fill.js::Shape.fill
brushes.fill(); // calls: fill.js::brushes.fill; never: fill.js::Shape.fill
