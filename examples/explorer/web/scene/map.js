// The map of one node: its parts, with the largest split while they fit, and its closest neighbours outside.
// A part that is split stays in the picture for what is left of it: a folder's own files, a file's own code.

import { isFolder, isSymbol, lineage, membersOf } from "../data/model.js";
import { MAP_NODES, MAX_NODES, OUTSIDE_NODES } from "../limits.js";
import { connect, heaviest } from "./links.js";
import { label } from "./names.js";

export function mapScene(model, scope, filter) {
  const childrenOf = (node) => (node === scope ? membersOf(node) : node.children);
  const inside = parts(scope, (node) => childrenOf(node).filter((child) => filter.tests || !child.test));
  const outside = surroundings(scope).map((node) => ({ node, lines: 0, outside: true }));
  connect(model, [...inside, ...outside], filter);
  const neighbours = heaviest(outside, Infinity).filter((item) => item.weight);
  const items = [...heaviest(inside, MAX_NODES), ...neighbours.slice(0, OUTSIDE_NODES)];
  label(items, scope);
  return { subject: scope, total: inside.length + neighbours.length, ...connect(model, items, filter) };
}

function parts(scope, childrenOf) {
  const top = childrenOf(scope);
  if (isFolder(scope) && top.length === 1 && isFolder(top[0]) && !childrenOf(top[0]).some(isFolder)) {
    return parts(top[0], childrenOf);
  }
  const items = isFolder(scope)
    ? []
    : [{ node: scope, lines: scope.lines - linesOf(scope.children), split: true }];
  const belongs = grainOf(scope, top);
  const waiting = [...top];
  let full = false;
  while (waiting.length) {
    const node = waiting.sort((a, b) => a.lines - b.lines).pop();
    const inner = childrenOf(node).filter(belongs);
    // A map whose bulk is one node says nothing, so that node may fill the picture.
    const room = node.lines > linesOf(top) / 2 ? MAX_NODES : MAP_NODES;
    const fits = items.length + waiting.length + inner.length < room;
    // The members of a small class would draw the eye from a large one that stays closed.
    full ||= !fits && isSymbol(node);
    if (!inner.length || !fits || full) {
      items.push({ node, lines: node.lines });
      continue;
    }
    waiting.push(...inner);
    if (!isFolder(node) || inner.length < childrenOf(node).length) {
      items.push({ node, lines: node.lines - linesOf(inner), split: true });
    }
  }
  return items;
}

/** What a part may be split into: packages at the top, files in a folder of files, and symbols in a file. */
function grainOf(scope, top) {
  if (!isFolder(scope)) return isSymbol;
  const ofFiles = scope.parent && top.filter(isFolder).length < top.length / 2;
  return ofFiles ? (node) => !isSymbol(node) : isFolder;
}

const linesOf = (nodes) => nodes.reduce((sum, node) => sum + node.lines, 0);

/** All else, in pieces that grow with distance: the siblings of the scope, and of each node above it. */
function surroundings(scope) {
  return lineage(scope).flatMap((node) => node.parent?.children.filter((other) => other !== node) ?? []);
}
