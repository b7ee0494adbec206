// The scene that the view asks for, and the ways to move between scenes.

import { computed, signal } from "@preact/signals";
import { contains, isFolder } from "../data/model.js";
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
export const itemFor = (node) => node && scene.value.items.findLast((item) => contains(item.node, node));

export const select = (node) => change({ select: node?.id ?? "" });
export const focus = (node) => change({ focus: node.id, select: node.id });
export const unfocus = () => change({ focus: "" });

/** Show what a node holds, or for a leaf what it is connected to. */
export function open(node) {
  if (node.children.length) change({ in: node.id, focus: "", select: "" });
  else focus(node);
}

/** Select a node, and move to where it can be seen. */
export function reveal(node) {
  const shown = () => scene.value.items.some((item) => item.node === node);
  if (shown()) return select(node);
  if (focused.value) return focus(node);
  if (isFolder(node)) return open(node);
  change({ in: node.parent.id, select: node.id });
  if (!shown()) focus(node);
}
