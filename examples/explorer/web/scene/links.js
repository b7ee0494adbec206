// A scene draws items, each of which stands for a node and all that it holds, and links, each of which
// stands for all the edges from one item to another.

import { PLAIN_LINKS } from "../limits.js";

/** One call through an interface is a possible edge to every implementation, so each counts for little. */
const POSSIBLE_WEIGHT = 0.05;

export const weightOf = (edge) => edge.count * (edge.possible ? POSSIBLE_WEIGHT : 1);
export const inCode = (edge, filter) => filter.tests || !(edge.source.test || edge.target.test);
export const passes = (edge, filter) => !filter.hidden.has(edge.kind) && (filter.possible || !edge.possible);

/** Link the items, and set each one's `weight`. `counts` has the sites of each kind, filtered out or not. */
export function connect(model, items, filter) {
  items.sort((a, b) => a.node.first - b.node.first);
  const owners = new Array(model.nodes.length).fill(null);
  // In a focus, a type also stands for those of its methods elsewhere that are not items themselves.
  for (const item of items.filter((each) => "step" in each)) {
    for (const member of item.node.elsewhere) owners.fill(item, member.first, member.last + 1);
  }
  for (const item of items) {
    owners.fill(item, item.node.first, item.node.last + 1);
    item.weight = 0;
  }
  const links = new Map();
  const counts = { kinds: new Map(), possible: 0 };
  for (const edge of model.edges) {
    const source = owners[edge.source.first];
    const target = owners[edge.target.first];
    if (!source || !target || source === target || (source.outside && target.outside)) continue;
    if (!inCode(edge, filter)) continue;
    if (filter.possible || !edge.possible) add(counts.kinds, edge.kind, edge.count);
    if (edge.possible && !filter.hidden.has(edge.kind)) counts.possible += edge.count;
    if (passes(edge, filter)) addEdge(links, source, target, edge);
  }
  return { items, links: finish([...links.values()]), counts };
}

/** The heaviest few of some things that have a `weight`. */
export const heaviest = (things, number) => things.toSorted((a, b) => b.weight - a.weight).slice(0, number);

export const add = (sums, key, amount) => sums.set(key, (sums.get(key) ?? 0) + amount);

function addEdge(links, source, target, edge) {
  const key = `${source.node.first} ${target.node.first}`;
  if (!links.has(key)) links.set(key, { source, target, weight: 0, possible: true, kinds: new Map() });
  const link = links.get(key);
  for (const part of [link, source, target]) part.weight += weightOf(edge);
  link.possible &&= Boolean(edge.possible);
  add(link.kinds, edge.kind, weightOf(edge));
}

/** Give each link its commonest `kind`. In a crowd, only the strongest at each item are `strong`. */
function finish(links) {
  const ranks = { source: new Map(), target: new Map() };
  for (const link of heaviest(links, Infinity)) {
    link.kind = [...link.kinds].reduce((a, b) => (b[1] > a[1] ? b : a))[0];
    const rank = (end) => add(ranks[end], link[end], 1).get(link[end]);
    const [outward, inward] = [rank("source"), rank("target")];
    link.strong = links.length <= PLAIN_LINKS || outward <= 2 || inward <= 1;
  }
  return links;
}
