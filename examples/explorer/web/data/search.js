// Finds nodes by name, path or route.

import { isSymbol } from "./model.js";

/** The nodes that hold every word of the text: closest names first, then production code, then the most used. */
export function search(model, text) {
  const words = text.toLowerCase().split(/\s+/).filter(Boolean);
  if (!words.length) return [];
  const found = [];
  for (const node of model.nodes) {
    const routes = node.routes.map((route) => `${route.method} ${route.path}`);
    const own = [isSymbol(node) ? node.title : node.id, ...routes].join(" ").toLowerCase();
    const all = `${own} ${node.id.toLowerCase()}`;
    if (words.some((word) => own.includes(word)) && words.every((word) => all.includes(word))) {
      found.push({ node, distance: distance(node, words) });
    }
  }
  found.sort(
    (a, b) =>
      a.distance - b.distance || a.node.test - b.node.test || b.node.incoming.length - a.node.incoming.length,
  );
  return found.map(({ node }) => node);
}

function distance(node, words) {
  const name = node.name.toLowerCase().replace(/\/$/, "");
  const exact = [name, node.title.toLowerCase(), node.id.toLowerCase()];
  if (words.some((word) => exact.includes(word))) return 0;
  if (words.some((word) => name.startsWith(word))) return 1;
  return words.some((word) => name.includes(word)) ? 2 : 3;
}
