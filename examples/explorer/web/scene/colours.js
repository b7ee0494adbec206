// The colour of each item and link. The hues are mid-toned, so that they read on both themes.

import { computed } from "@preact/signals";
import { isFolder, isSymbol } from "../data/model.js";
import { view } from "../data/view.js";
import { focused, scene, scope } from "./current.js";

const HUES = {
  blue: "#4c8df6",
  orange: "#f08a3c",
  green: "#2fb67c",
  violet: "#9a72f0",
  pink: "#ec6099",
  cyan: "#22b3cf",
  yellow: "#d5ae1f",
  red: "#e5564f",
  lime: "#86b832",
  brown: "#b08463",
};
const GREY = "#8893a7";

const palette = (kinds) =>
  new Map(Object.entries(kinds).flatMap(([hue, names]) => names.split(" ").map((name) => [name, HUES[hue]])));

const NODE_COLOURS = palette({
  blue: "folder",
  cyan: "file namespace",
  orange: "class struct",
  pink: "interface type",
  red: "enum",
  green: "function",
  violet: "method",
  yellow: "field",
  lime: "variable constant",
});

const EDGE_COLOURS = palette({
  blue: "calls",
  green: "instantiates",
  cyan: "renders",
  red: "writes",
  yellow: "raises",
  brown: "imports",
  orange: "extends embeds",
  pink: "implements",
  lime: "requests",
  violet: "overrides",
});

export const kindColour = (kind) => NODE_COLOURS.get(kind) ?? GREY;
export const edgeColour = (kind) => EDGE_COLOURS.get(kind) ?? GREY;

/** Unless the user has chosen: by kind inside a file, where by file would be one colour. */
export const colourBy = computed(
  () => view.colour.value || (focused.value || isFolder(scope.value) ? "file" : "kind"),
);

/** The scene's items in named groups, largest first, each with its colour. By file, a file has its folder's. */
export const legend = computed(() => {
  const byKind = colourBy.value === "kind";
  const home = ({ node, split }) => (isSymbol(node) ? node.file : split ? node : node.parent);
  const name = (item) => (item.outside ? "Outside" : byKind ? item.node.kind : home(item).id || "./");
  const groups = [...Map.groupBy(scene.value.items, name)].map(([name, items]) => ({ name, items }));
  const outside = (group) => Number(Boolean(group.items[0].outside));
  groups.sort((a, b) => outside(a) - outside(b) || b.items.length - a.items.length);
  return groups.map((group, rank) => {
    const colour = byKind ? kindColour(group.name) : (Object.values(HUES)[rank] ?? GREY);
    return { ...group, colour: outside(group) ? GREY : colour };
  });
});

export const itemColours = computed(
  () => new Map(legend.value.flatMap(({ items, colour }) => items.map((item) => [item, colour]))),
);
