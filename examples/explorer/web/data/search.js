// Finds routes, tables and nodes by their names. A result has one of `route`, `table` and `node`.

import { SEARCH_RESULTS } from "../limits.js";
import { isSymbol } from "./model.js";

const wordsOf = (text) => text.toLowerCase().split(/\s+/).filter(Boolean);

/** What holds every word of the text: closest names first, then production code, then the most used. */
export function search(model, tables, text) {
  const words = wordsOf(text);
  if (!words.length) return [];
  const holds = (name) => words.every((word) => name.toLowerCase().includes(word));
  const found = [];
  for (const route of model.routes.filter(({ name }) => holds(name))) {
    const isExact = [route.name, route.path].some((name) => name.toLowerCase() === words.join(" "));
    found.push({ route, rank: [isExact ? -1 : 1, route.is_test, route.path.length] });
  }
  for (const table of tables.filter(({ name }) => holds(`table ${name}`))) {
    if (words.some((word) => table.name.toLowerCase().includes(word))) {
      found.push({ table, rank: [words.includes(table.name.toLowerCase()) ? 0.5 : 2.5, 0, 0] });
    }
  }
  for (const node of model.nodes) {
    const own = (isSymbol(node) ? node.title : node.id).toLowerCase();
    if (words.some((word) => own.includes(word)) && holds(node.id)) {
      found.push({ node, rank: [distance(node, words), node.test, -node.incoming.length] });
    }
  }
  return found.sort((a, b) => a.rank.map((part, n) => part - b.rank[n]).find(Boolean) ?? 0);
}

/** The symbols whose name and doc hold most of the words. It stands in for `locate`, which needs the index. */
export function described(model, text) {
  const words = wordsOf(text).filter((word) => word.length > 2);
  const scored = model.nodes.filter(isSymbol).map((node) => {
    const about = `${node.title} ${node.doc}`.toLowerCase();
    return { node, score: words.filter((word) => about.includes(word)).length };
  });
  return scored
    .filter(({ score }) => score > words.length / 2)
    .sort((a, b) => a.node.test - b.node.test || b.score - a.score)
    .slice(0, SEARCH_RESULTS)
    .map(({ node }) => node);
}

function distance(node, words) {
  const name = node.name.toLowerCase().replace(/\/$/, "");
  const exact = [name, node.title.toLowerCase(), node.id.toLowerCase()];
  if (words.some((word) => exact.includes(word))) return 0;
  if (words.some((word) => name.startsWith(word))) return 1;
  return words.some((word) => name.includes(word)) ? 2 : 3;
}
