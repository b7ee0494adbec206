// One node with its users and its uses, at its own level: symbols around a symbol, files around a file.
// Importing a symbol is no use of it.

import { contains, crossing, farEnd, isFolder, isSymbol } from "../data/model.js";
import { MAX_NODES } from "../limits.js";
import { connect, heaviest, inCode, passes, weightOf } from "./links.js";
import { label } from "./names.js";

/** An item's `step` is its distance from the subject: negative for a user, positive for a use. */
export function focusScene(model, subject, depth, filter) {
  const found = new Map([[subject, { node: subject, lines: subject.lines, step: 0 }]]);
  const items = [...found.values()];
  let ring = [...items];
  for (let distance = 1; distance <= depth; distance++) {
    const next = [...neighbours(model, subject, ring, filter).values()].filter(
      ({ node }) => !found.has(node),
    );
    for (const item of next) found.set(item.node, item);
    ring = heaviest(next, MAX_NODES - items.length);
    items.push(...ring);
  }
  label(items, subject);
  const { links, counts } = connect(model, items, filter);
  for (const link of links) link.strong = link.target.via === link.source || link.source.via === link.target;
  return { subject, total: found.size, items, links, counts };
}

/** One step further out from a ring. Users lead only to their users, and uses to their uses. */
function neighbours(model, subject, ring, filter) {
  const found = new Map();
  for (const [side, direction] of [
    ["outgoing", 1],
    ["incoming", -1],
  ]) {
    for (const via of ring.filter((item) => item.step * direction >= 0)) {
      // Around a symbol, a file stands for its top-level code, and not for all that it defines.
      if (isSymbol(subject) && !isSymbol(via.node)) continue;
      for (const edge of crossing(model, via.node, side)) {
        if (!inCode(edge, filter) || !passes(edge, filter)) continue;
        if (isSymbol(subject) && edge.kind === "imports") continue;
        const node = atLevelOf(subject, farEnd(edge, side));
        if (contains(subject, node)) continue;
        if (!found.has(node))
          found.set(node, { node, lines: node.lines, via, step: via.step + direction, weight: 0 });
        found.get(node).weight += weightOf(edge);
      }
    }
  }
  return found;
}

function atLevelOf(subject, node) {
  if (isSymbol(subject)) return node;
  const folder = node.file.parent;
  return isFolder(subject) && !contains(folder, subject) ? folder : node.file;
}
