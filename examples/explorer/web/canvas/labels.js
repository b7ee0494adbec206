// Places labels, the most important first. One with no free side is left out until zooming makes room.

import { LABEL_CHARACTERS } from "../limits.js";

const HEIGHT = 15;

export function paintLabels(context, spots, { active, selected, labels, theme }) {
  const marked = (item) => item === active || item === selected;
  const importance = ([item, spot]) => 1000 * marked(item) + 100 * spot.lit + spot.radius;
  const wanted = [...spots].filter(([item]) => labels || marked(item));
  const taken = [...spots.values()].map(({ x, y, radius }) => box(x, y, radius * 1.7, radius * 1.7));
  const inSight = ({ x, width }) => x > width / 2 && x + width / 2 < context.canvas.clientWidth;
  const free = (side) => inSight(side) && !taken.some((other) => overlap(side, other));
  Object.assign(context, { textAlign: "center", textBaseline: "middle", lineJoin: "round", lineWidth: 4 });
  context.strokeStyle = theme.canvas;
  for (const [item, spot] of wanted.sort((a, b) => importance(b) - importance(a))) {
    const text =
      item.label.length > LABEL_CHARACTERS ? `${item.label.slice(0, LABEL_CHARACTERS)}…` : item.label;
    context.font = `${marked(item) || spot.radius > 14 ? 600 : 400} 12px ${theme.font}`;
    const sides = around(spot, context.measureText(text).width + 4, item.step);
    const side = sides.find(free) ?? (marked(item) && sides[0]);
    if (!side) continue;
    taken.push(side);
    context.globalAlpha = spot.alpha;
    context.fillStyle = item.outside ? theme.muted : theme.text;
    context.strokeText(text, side.x, side.y);
    context.fillText(text, side.x, side.y);
  }
}

/** The places for a label, best first. In focus mode the side away from the subject has no links on it. */
function around({ x, y, radius }, width, step) {
  const [across, down] = [radius + width / 2 + 4, radius + HEIGHT / 2 + 4];
  const [below, above, right, left] = [
    [0, down],
    [0, -down],
    [across, 0],
    [-across, 0],
  ].map(([dx, dy]) => box(x + dx, y + dy, width, HEIGHT));
  return step ? [step > 0 ? right : left, below, above] : [below, above, right, left];
}

const box = (x, y, width, height) => ({ x, y, width, height });

const overlap = (a, b) =>
  Math.abs(a.x - b.x) < (a.width + b.width) / 2 && Math.abs(a.y - b.y) < (a.height + b.height) / 2;
