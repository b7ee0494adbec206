// The scene that the view asks for, and the ways to move between scenes.

import { computed, signal } from "@preact/signals";
import { contains, isFolder, membersOf, nodeAt } from "../data/model.js";
import { model } from "../data/store.js";
import { change, view } from "../data/view.js";
import { focusScene } from "./focus.js";
import { mapScene } from "./map.js";

const nodeIn = (field) =>
  computed(() => (view[field].value && model.value.byId.get(view[field].value)) || null);
const opened = nodeIn("in");

export const scope = computed(() => opened.value ?? model.value.root);
export const selected = nodeIn("select");
export const focused = nodeIn("focus");
export const hovered = signal(null);

/** The ids in the URL that the graph does not have, as after a rename. */
export const missing = computed(() =>
  [...new Set([view.in.value, view.focus.value, view.select.value])].filter(
    (id) => !model.value.byId.has(id),
  ),
);

export const hiddenKinds = computed(() => new Set(view.hide.value.split(" ").filter(Boolean)));

export const scene = computed(() => {
  const subject = focused.value ?? scope.value;
  const tests = view.tests.value === "on" || subject.test;
  const filter = { tests, possible: view.possible.value === "on", hidden: hiddenKinds.value };
  return focused.value
    ? focusScene(model.value, subject, Number(view.depth.value), filter)
    : mapScene(model.value, subject, filter);
});

/** The innermost item of the scene that stands for a node. */
export const itemFor = (node) =>
  node &&
  (scene.value.items.find((item) => item.node === node) ??
    scene.value.items.findLast((item) => contains(item.node, node)));

/** Which part of the explorer is in sight: the map, the list of features, one feature or one change. */
export const part = computed(() => ["feature", "change", "list"].find((field) => view[field].value) ?? "map");
const ON_MAP = { feature: "", change: "", list: "" };

export const showMap = () => change(ON_MAP);
export const showPart = (field, value, node) =>
  change({ ...ON_MAP, [field]: value, select: node?.id ?? "", line: "" });

export const select = (node) => change({ select: node?.id ?? "", line: "" });
export const focus = (node) => change({ ...ON_MAP, focus: node.id, select: node.id, line: "" });
export const unfocus = () => change({ focus: "" });

/** Show what a node holds, or for a leaf what it is connected to. */
export function open(node) {
  if (membersOf(node).length) change({ ...ON_MAP, in: node.id, focus: "", select: "", line: "" });
  else focus(node);
}

/** Select a node, at one of its lines or none. On the map, move to where it can be seen. */
export function reveal(node, line = "") {
  const shown = () => scene.value.items.some((item) => item.node === node);
  const chosen = { select: node.id, line: String(line) };
  if (part.value !== "map" || shown() || node === selected.value) return change(chosen);
  if (focused.value) return change({ ...chosen, focus: node.id });
  if (isFolder(node)) return open(node);
  change({ ...chosen, in: node.parent.id });
  if (!shown()) change({ focus: node.id }, { replace: true });
}

/** Leave a feature or a change for a node on the map, in one step of the history. */
export function revealOnMap(node, line) {
  if (part.value === "map") return reveal(node, line);
  const home = isFolder(node) ? node : node.parent;
  change({ ...ON_MAP, in: home.id, focus: "", select: node.id, line: String(line ?? "") });
}

/** Show a line of a file, in the innermost node around it. */
export function cite(site) {
  const node = nodeAt(model.value, site);
  if (node) reveal(node, site.line);
}

/** Undo the innermost choice: a focus, a selection, or an opened part. */
export function stepBack() {
  if (part.value !== "map") select(null);
  else if (focused.value) unfocus();
  else if (selected.value) select(null);
  else if (scope.value.parent) open(scope.value.parent);
}
