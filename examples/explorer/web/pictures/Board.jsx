// A picture as the library drew it, with each card made a button, and below it every card as a list.

import { h } from "preact";
import { useMemo } from "preact/hooks";
import { nodeAt } from "../data/model.js";
import { backend, model } from "../data/store.js";
import { change, view } from "../data/view.js";
import { LEAST_SCALE } from "../limits.js";
import { showPart } from "../scene/current.js";
import { figure, Rows, Section } from "../ui/parts.jsx";
import { Progress } from "../ui/Progress.jsx";

/** `answer` is that of `useAnswer`. `controls` go beside the title, and `children` below the drawing. */
export function Board({ title, answer: { value, error = value?.error }, controls, children }) {
  const picture = error ? null : value;
  return (
    <main class="board" aria-busy={!picture && !error}>
      <div class="title">
        <h1>{title ?? picture?.title ?? "Feature"}</h1>
        {controls}
      </div>
      <Progress />
      {error && (
        <p class="notice error" role="alert">
          {error}
        </p>
      )}
      {!picture && !error && <p class="muted">Drawing…</p>}
      {picture?.columns.length > 0 && <Drawing picture={picture} />}
      {picture?.remarks.map((remark) => (
        <p class="muted">{remark}</p>
      ))}
      {children}
      {picture?.commands.length > 0 && (
        <Section title="To run the tests">
          <pre class="signature commands" tabindex="0">
            {picture.commands.join("\n")}
          </pre>
        </Section>
      )}
      <div class="lists">
        {picture?.columns.map(([heading, cards]) => (
          <Section key={heading} title={heading} aside={<small>{figure(cards.length)}</small>}>
            <Rows of={cards}>{(card) => <CardRow card={card} />}</Rows>
          </Section>
        ))}
      </div>
    </main>
  );
}

/** What the panel is to show for a card. A symbol that a change removed has an id, but no node. */
function placeOf(card) {
  if (card.role === "removed") return { select: card.symbol ?? "", line: "" };
  const node = model.value.byId.get(card.symbol) ?? nodeAt(model.value, card);
  return { select: node?.id ?? "", line: node ? String(card.line) : "" };
}

const choose = (card) => change(placeOf(card));
const hasFeature = (card) => card.feature && backend.hasFeature(card.feature);
const follow = (card) => hasFeature(card) && showPart("feature", card.feature);

function isChosen(card) {
  const { select, line } = placeOf(card);
  return Boolean(select) && select === view.select.value && [line, ""].includes(view.line.value);
}

/** The SVG is parsed as XML, which runs nothing, and its text goes into text nodes. */
function Drawing({ picture }) {
  const root = useMemo(
    () => new DOMParser().parseFromString(picture.svg, "image/svg+xml").documentElement,
    [picture.svg],
  );
  const cards = new Map(picture.columns.flatMap(([, column]) => column).map((card) => [card.id, card]));

  function copy(element) {
    if (element.nodeType === Node.TEXT_NODE) return element.data;
    const attributes = Object.fromEntries([...element.attributes].map(({ name, value }) => [name, value]));
    const card = cards.get(attributes["data-card"]);
    const more = element === root ? fitting(attributes) : card && asButton(card);
    return h(element.localName, { ...attributes, ...more }, [...element.childNodes].map(copy));
  }

  return <div class="drawing">{copy(root)}</div>;
}

/** A drawing shrinks to fit until its text would be too small, and then scrolls. */
const fitting = ({ width }) => ({ role: "group", style: { minWidth: `${width * LEAST_SCALE}px` } });

const asButton = (card) => ({
  role: "button",
  tabindex: 0,
  "aria-description": card.role,
  "aria-pressed": isChosen(card),
  onClick: () => choose(card),
  onKeyDown(event) {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    choose(card);
  },
});

function CardRow({ card }) {
  return (
    <div class="row cited">
      <button title={card.about || card.detail} onClick={() => choose(card)}>
        <span class="name">{card.name}</span>
      </button>
      {hasFeature(card) ? (
        <button class="aside link" aria-label={`Start here: ${card.name}`} onClick={() => follow(card)}>
          start here
        </button>
      ) : (
        <span class="aside">{card.detail}</span>
      )}
    </div>
  );
}
