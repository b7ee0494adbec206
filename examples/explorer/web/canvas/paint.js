// Paints one frame: links, then discs from far to near, then labels.

import { edgeColour } from "../scene/colours.js";
import { paintLabels } from "./labels.js";

const DIMMED = 0.3;

/** `spots` has each item's place on the screen. With an `active` item, all but its neighbours fade. */
export function paint(context, spots, look) {
  const { scene, active } = look;
  const touches = (link) => link.source === active || link.target === active;
  const lit =
    active && new Set([active, ...scene.links.filter(touches).flatMap((l) => [l.source, l.target])]);
  for (const [item, spot] of spots) {
    spot.lit = !lit || lit.has(item);
    const haze = active ? 1 : Math.min(1, spot.nearness ** 2.5);
    spot.alpha = spot.lit ? haze : DIMMED;
  }
  const heaviest = scene.links.reduce((most, link) => Math.max(most, link.weight), 8);
  for (const link of scene.links) {
    const emphasis = touches(link) ? 0.85 : link.strong ? (active ? 0.08 : 0.5) : active ? 0 : 0.06;
    const width = link.strong || touches(link) ? 0.9 + 3 * Math.sqrt(link.weight / heaviest) : 0.7;
    if (emphasis) paintLink(context, link, spots.get(link.source), spots.get(link.target), emphasis, width);
  }
  context.setLineDash([]);
  for (const [item, spot] of [...spots].sort((a, b) => a[1].nearness - b[1].nearness)) {
    paintDisc(context, item, spot, look);
  }
  paintLabels(context, spots, look);
}

/** Links bow to their right, so that two in opposite directions stay apart. */
function paintLink(context, link, from, to, emphasis, width) {
  const bow = {
    x: (from.x + to.x) / 2 - (to.y - from.y) * 0.1,
    y: (from.y + to.y) / 2 + (to.x - from.x) * 0.1,
  };
  const head = emphasis > 0.1 ? 5 + width * 1.3 : 0;
  const [start, tip, end] = [
    towards(from, bow, from.radius),
    towards(to, bow, to.radius + 2),
    towards(to, bow, to.radius + 2 + head),
  ];
  context.globalAlpha = emphasis * Math.min(1, from.nearness * to.nearness);
  context.strokeStyle = context.fillStyle = edgeColour(link.kind);
  context.lineWidth = width;
  context.setLineDash(link.possible ? [4, 4] : []);
  context.beginPath();
  context.moveTo(start.x, start.y);
  context.quadraticCurveTo(bow.x, bow.y, end.x, end.y);
  context.stroke();
  if (!head) return;
  const wing = { x: (end.y - tip.y) * 0.42, y: (tip.x - end.x) * 0.42 };
  context.beginPath();
  context.moveTo(tip.x, tip.y);
  context.lineTo(end.x + wing.x, end.y + wing.y);
  context.lineTo(end.x - wing.x, end.y - wing.y);
  context.fill();
}

function paintDisc(context, item, { x, y, radius, alpha }, look) {
  const { theme } = look;
  const colour = look.colours.get(item);
  context.globalAlpha = 1;
  disc(context, x, y, radius + 1.5, theme.canvas);
  context.globalAlpha = alpha;
  disc(context, x, y, radius, colour);
  if (item.outside) disc(context, x, y, radius * 0.7, theme.canvas);
  else if (look.solid) disc(context, x, y, radius, shading(context, x, y, radius));
  if (item === look.selected) {
    context.strokeStyle = theme.text;
    context.lineWidth = 2;
    context.beginPath();
    context.arc(x, y, radius + 4, 0, 2 * Math.PI);
    context.stroke();
  }
  if (look.annotated.has(item.node)) {
    const corner = radius * 0.75 + 1;
    disc(context, x + corner, y - corner, 6, theme.canvas);
    disc(context, x + corner, y - corner, 4.5, theme.note);
  }
}

function shading(context, x, y, radius) {
  const gradient = context.createRadialGradient(x - radius / 3, y - radius / 3, 0, x, y, radius);
  gradient.addColorStop(0, "#ffffffa0");
  gradient.addColorStop(0.5, "#80808000");
  gradient.addColorStop(1, "#00000055");
  return gradient;
}

function disc(context, x, y, radius, fill) {
  context.fillStyle = fill;
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
  context.fill();
}

function towards(from, to, distance) {
  const share = distance / (Math.hypot(to.x - from.x, to.y - from.y) || 1);
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}
