// The backend of a saved page, which holds all that it will ever know.

import { contains, within } from "./model.js";

export function saved(receive, base64) {
  const unpacked = unpack(base64).then(({ sources, effects, ...documents }) => {
    receive(documents);
    return { sources: new Map(sources), effects };
  });
  return {
    async source(file) {
      const text = (await unpacked).sources.get(file.id);
      if (text === undefined) throw new Error("There is no source: this graph was loaded from an export.");
      return text;
    },
    impact: async (node, model) => impact(node, model),
    async effects(node, model) {
      const { effects } = await unpacked;
      return {
        found: effects.filter((effect) => contains(node, model.byId.get(effect.symbol))),
        deep: false,
      };
    },
  };
}

function unpack(base64) {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

/** A lower bound: the library also follows links that are not edges, such as from a class to its constructor. */
function impact(node, model) {
  const changed = new Set(within(model, node));
  const reached = new Set(changed);
  for (const used of reached) {
    if (used.kind === "file" && !changed.has(used)) continue;
    for (const edge of used.incoming) {
      if (edge.kind !== "overrides" || changed.has(used)) reached.add(edge.source);
    }
  }
  const users = [...reached].filter((user) => !changed.has(user));
  const tests = users.filter((user) => user.test).length;
  const files = new Set(users.map((user) => user.file)).size;
  return { production: users.length - tests, tests, files, cut: true };
}
