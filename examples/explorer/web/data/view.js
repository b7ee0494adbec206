// What the user is looking at. It lives in the URL's fragment, so it can be bookmarked and gone back to.

import { batch, signal } from "@preact/signals";

/** Each field's allowed values, the default first. `null` allows any text. */
const FIELDS = {
  feature: null,
  change: null,
  list: ["", "features"],
  in: null,
  select: null,
  line: null,
  focus: null,
  hide: null,
  depth: ["1", "2", "3"],
  space: ["2d", "3d"],
  colour: ["", "kind", "file"],
  theme: ["", "light", "dark"],
  labels: ["on", "off"],
  possible: ["on", "off"],
  tests: ["off", "on"],
};

/** The fields that say where the user is. Changing one adds a step to the browser's history. */
const PLACE = ["feature", "change", "list", "in", "select", "line", "focus"];

const defaultOf = (field) => FIELDS[field]?.[0] ?? "";

/** One signal a field, so that selecting a node does not lay the view out again. */
export const view = Object.fromEntries(Object.keys(FIELDS).map((field) => [field, signal()]));

/** Change some fields. With `replace`, even a move adds no step. */
export function change(fields, { replace = false } = {}) {
  const moved = !replace && PLACE.some((field) => field in fields && fields[field] !== view[field].value);
  const chosen = Object.keys(FIELDS)
    .map((field) => [field, fields[field] ?? view[field].value])
    .filter(([field, value]) => value !== defaultOf(field));
  const fragment = String(new URLSearchParams(chosen)).replaceAll("%2F", "/").replaceAll("%3A", ":");
  history[moved ? "pushState" : "replaceState"]({ visited: true }, "", `#${fragment}`);
  read();
}

function read() {
  const given = new URLSearchParams(location.hash.slice(1));
  batch(() => {
    for (const [field, allowed] of Object.entries(FIELDS)) {
      const value = given.get(field) ?? "";
      view[field].value = !allowed || allowed.includes(value) ? value : defaultOf(field);
    }
  });
}

/** Back and Forward keep the theme. An address that is typed or followed brings its own. */
function arrive() {
  const theme = view.theme.value;
  const returned = history.state?.visited && theme !== undefined;
  batch(() => {
    read();
    if (returned) change({ theme });
    else history.replaceState({ visited: true }, "");
  });
}

arrive();
addEventListener("popstate", arrive);
