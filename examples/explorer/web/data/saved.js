// The backend of a saved page, which holds all that it will ever know.

import { contains, within } from "./model.js";
import { described } from "./search.js";
import { change } from "./view.js";

export function saved(receive, base64) {
  const held = {};
  unpack(base64).then(({ sources, effects, features, changes, opening, ...documents }) => {
    Object.assign(held, {
      sources: new Map(sources),
      effects,
      features: new Map(features),
      changes: new Map(changes),
    });
    if (location.hash.length < 2) change(opening, { replace: true });
    receive(documents);
  });
  const absent = (what) => ({ error: `This saved page holds no picture of ${what}.` });
  return {
    async source(file) {
      const text = held.sources.get(file.id);
      if (text === undefined) throw new Error("There is no source: this graph was loaded from an export.");
      return text;
    },
    impact: async (node, model) => impact(node, model),
    effects: async (node, model) => ({
      found: held.effects.filter((effect) => contains(node, model.byId.get(effect.symbol))),
      deep: false,
    }),
    locate: async (text, model) => described(model, text).map((node) => ({ symbol: node.id })),
    feature: async (start) =>
      held.features.get(start) ??
      [...held.features.values()].find(({ title }) => title === start || title === `Table ${start}`) ??
      absent(start),
    hasFeature: (start) => held.features.has(start),
    change: async (base) => held.changes.get(base) ?? absent(`the change since ${base}`),
    base: () => [...held.changes.keys()][0],
  };
}

function unpack(base64) {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

/** An estimate: the library also follows links that are not edges, such as from a fixture to its tests. */
function impact(node, model) {
  const changed = new Set(within(model, node));
  const hits = new Map();
  for (const confidence of ["exact", "possible"]) {
    const reached = new Set(changed);
    for (const used of reached) {
      if (used.kind === "file" && !changed.has(used)) continue;
      for (const { source, kind, possible, file, line } of used.incoming) {
        if ((possible && confidence === "exact") || (kind === "overrides" && !changed.has(used))) continue;
        if (!reached.has(source) && !hits.has(source)) hits.set(source, { file: file.id, line, confidence });
        reached.add(source);
      }
    }
  }
  const those = (wanted) =>
    [...hits].filter(([user]) => wanted(user)).map(([{ id }, hit]) => ({ ...hit, symbol: id }));
  return {
    production: those((user) => !user.test),
    tests: those(({ traits }) => traits.includes("test") && !traits.includes("suite")),
    doubts: [],
    estimated: true,
  };
}
