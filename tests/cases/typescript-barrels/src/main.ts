import { area, Disc, squareArea, squares } from "./shapes"; // imports: src/shapes/index.ts; imports: src/shapes/circle.ts::area
import type { Round } from "./shapes"; // imports: src/shapes/circle.ts::Round
import { Wheel } from "./shapes"; // imports: src/shapes/circle.ts::Wheel
import Missing from "./shapes"; // unresolved: Missing
import { gone } from "./gone"; // unresolved: ./gone
import { readFile } from "node:fs"; // external: fs
import "./theme.css"; // external: src/theme.css

export function main(round: Round, disc: Disc) { // references: src/shapes/circle.ts::Round
  area(1); // calls: src/shapes/circle.ts::area; never: src/shapes/square.ts::area
  squareArea(1); // calls: src/shapes/square.ts::area
  squares.area(1); // calls: src/shapes/square.ts::area; never: src/shapes/circle.ts::area
  disc.grow(); // calls: src/shapes/circle.ts::Circle.grow
  round.roll(); // calls: src/shapes/circle.ts::Round.roll
  readFile("a", () => {}); // external: fs.readFile
}
