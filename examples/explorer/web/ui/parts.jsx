// The small pieces that several parts of the page use.

import { useState } from "preact/hooks";
import { annotated, model } from "../data/store.js";
import { change, view } from "../data/view.js";
import { FIRST_ROWS, MORE_ROWS } from "../limits.js";
import { kindColour } from "../scene/colours.js";
import { hovered, open, reveal } from "../scene/current.js";

export const figure = (number) => number.toLocaleString("en");
export const counted = (number, noun) => `${figure(number)} ${noun}${number === 1 ? "" : "s"}`;

/** A choice among the values of one field of the view. `options` maps each value to its label. */
export function Switch({ field, label, options, value = view[field].value }) {
  return (
    <div class="switch" role="group" aria-label={label}>
      {Object.entries(options).map(([option, text]) => (
        <button aria-pressed={option === value} onClick={() => change({ [field]: option })}>
          {text}
        </button>
      ))}
    </div>
  );
}

export const Dot = ({ colour, hollow }) => (
  <i class={hollow ? "dot hollow" : "dot"} style={{ color: colour }} />
);

export const Possible = ({ when }) => Boolean(when) && <span class="chip dashed">possible</span>;

/** A row that cites a line, and goes to the `node` there. */
export const CitedRow = ({ node, site: { file, line, confidence }, children }) => (
  <button class="row" title={`${file}:${line}`} {...goingTo(node)}>
    {children}
    <span class="aside">
      <Possible when={confidence === "possible"} />
      {`${file.split("/").at(-1)}:${line}`}
    </span>
  </button>
);

/** Pointing at a row lights its node up in the picture; a click goes to it. */
const goingTo = (node) =>
  node && {
    onClick() {
      // The row may be gone before the pointer can leave it.
      hovered.value = null;
      reveal(node);
    },
    onPointerEnter: () => (hovered.value = node),
    onPointerLeave: () => (hovered.value = null),
  };

/** A node in a list. */
export function NodeRow({ node, label = node.title, dot, aside, current }) {
  return (
    <button
      class="row"
      title={node.id}
      aria-current={current}
      onDblClick={() => open(node)}
      {...goingTo(node)}
    >
      {dot ?? <Dot colour={kindColour(node.kind)} />}
      <span class="name">{label}</span>
      {annotated.value.has(node) && <i class="noted" role="img" aria-label="has notes" />}
      {aside && <span class="aside">{aside}</span>}
    </button>
  );
}

/** A symbol in a list, which may be outside the repository or gone from it. */
export function IdRow({ id, aside }) {
  const node = model.value.byId.get(id);
  return node ? (
    <NodeRow node={node} aside={aside} />
  ) : (
    <p class="row">
      <Dot hollow />
      <span class="name">{id}</span>
      <span class="aside">{aside}</span>
    </p>
  );
}

/** The first of some rows, with a button for the rest. `children` draws one. */
export function Rows({ of, children }) {
  const [shown, setShown] = useState(FIRST_ROWS);
  return (
    <>
      {of.slice(0, shown).map(children)}
      <More left={of.length - shown} onClick={() => setShown(shown + MORE_ROWS)} />
    </>
  );
}

export const More = ({ left, onClick }) =>
  left > 0 && (
    <button class="more" onClick={onClick}>
      {figure(left)} more
    </button>
  );

export const Section = ({ title, aside, children }) => (
  <section aria-label={title}>
    <h2>
      {title} {aside}
    </h2>
    {children}
  </section>
);
