// The small pieces that several parts of the page use.

import { useState } from "preact/hooks";
import { spans } from "../data/model.js";
import { annotated, model } from "../data/store.js";
import { change, view } from "../data/view.js";
import { FIRST_ROWS, MORE_ROWS } from "../limits.js";
import { kindColour } from "../scene/colours.js";
import { cite, hovered, reveal, revealOnMap, showPart } from "../scene/current.js";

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

/** A row that cites a line. The citation shows that line, and so does the rest unless it has an `onClick`. */
export const CitedRow = ({ site, children, ...going }) => (
  <div class="row cited">
    <button onClick={() => cite(site)} {...going}>
      {children}
    </button>
    <button class="aside" title={`${site.file}:${site.line}`} onClick={() => cite(site)}>
      <Possible when={site.confidence === "possible"} />
      {`${site.file.split("/").at(-1)}:${site.line}`}
      {site.others > 0 && ` +${figure(site.others)}`}
    </button>
  </div>
);

/** A node in a list. Pointing at it lights it up; a click goes to it, at the `site` if that is in it. */
export function NodeRow({ node, label = node.title, dot, aside, site, ...rest }) {
  const going = {
    title: node.id,
    onClick() {
      // The row may be gone before the pointer can leave it.
      hovered.value = null;
      reveal(node, site && spans(node, site) ? site.line : "");
    },
    onPointerEnter: () => (hovered.value = node),
    onPointerLeave: () => (hovered.value = null),
    ...rest,
  };
  const content = (
    <>
      {dot ?? <Dot colour={kindColour(node.kind)} />}
      <span class="name">{label}</span>
      {annotated.value.has(node) && <i class="noted" role="img" aria-label="has notes" />}
      {aside && <span class="aside">{aside}</span>}
    </>
  );
  return site ? (
    <CitedRow site={site} {...going}>
      {content}
    </CitedRow>
  ) : (
    <button class="row" {...going}>
      {content}
    </button>
  );
}

export const RouteName = ({ route }) => (
  <>
    <span class="chip tag">{route.method}</span> <code class="name">{route.path}</code>
  </>
);

/** A test's route has no picture, nor has one that no request reaches. */
export const showRoute = ({ feature, handler }) =>
  feature ? showPart("feature", feature, handler) : revealOnMap(handler);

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

export const More = ({ left, word = "more", onClick }) =>
  left > 0 && (
    <button class="more" onClick={onClick}>
      {figure(left)} {word}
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
