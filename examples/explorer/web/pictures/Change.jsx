// The change since a revision, with the diff of the touched symbol that is selected.

import { backend } from "../data/store.js";
import { view } from "../data/view.js";
import { useAnswer } from "../panel/answer.js";
import { showPart } from "../scene/current.js";
import { Section } from "../ui/parts.jsx";
import { Board } from "./Board.jsx";

const EDITS = new Set(["added", "modified", "removed"]);
const MARKS = { "+": "ins", "-": "del" };

export const Change = () => <Since key={view.change.value} revision={view.change.value} />;

function Since({ revision }) {
  const answer = useAnswer(backend.change, revision);
  const id = view.select.value;
  const chosen =
    answer.value?.columns?.flatMap(([, cards]) => cards).filter((card) => id && card.symbol === id) ?? [];
  const faults = chosen.filter((card) => card.role === "broken");
  return (
    <Board
      title={`The change since ${revision}`}
      answer={answer}
      controls={backend.rescan && <Revision given={revision} />}
    >
      {faults.map((card) => (
        <p class="error">{`${card.name}: ${card.detail}. ${card.about}`}</p>
      ))}
      {backend.difference && chosen.some((card) => EDITS.has(card.role)) && (
        <Difference key={id} id={id} base={answer.value.base} />
      )}
    </Board>
  );
}

function Revision({ given }) {
  const press = ({ key, target }) => key === "Enter" && showPart("change", target.value.trim() || "HEAD");
  return (
    <label class="muted">
      Compare with <input class="revision" defaultValue={given} spellcheck={false} onKeyDown={press} />
    </label>
  );
}

function Difference({ id, base }) {
  const { value = [], error } = useAnswer(() => backend.difference(id, base), id);
  return (
    <Section title="Difference" aside={<small>{id}</small>}>
      <pre class="signature difference">
        {error}
        {value.map((line) => {
          const Mark = MARKS[line[0]] ?? "span";
          return <Mark>{line.startsWith("@@") ? "⋯" : line}</Mark>;
        })}
      </pre>
    </Section>
  );
}
