// What a change to a node can affect. Each figure opens its list.

import { useState } from "preact/hooks";
import { backend, model } from "../data/store.js";
import { figure, NodeRow, Rows, Section } from "../ui/parts.jsx";
import { useAnswer } from "./answer.js";

export function Impact({ node }) {
  const { value, error } = useAnswer(backend.impact, node);
  const [opened, setOpened] = useState(null);
  const { production = [], tests = [], doubts = [], estimated } = value ?? {};
  const files = [...Map.groupBy(production, (hit) => hit.file)].map(([file, [hit]]) => ({
    ...hit,
    symbol: file,
  }));
  const lists = { "in production": production, tests, files };
  const possible = production.filter((hit) => hit.confidence === "possible").length;
  const remarks = [possible > 0 && `${figure(possible)} only by possible edges`, estimated && "estimated"];
  return (
    <Section title="Impact" aside={<small>{remarks.filter(Boolean).join(", ")}</small>}>
      {error ? (
        <p class="muted">{error}</p>
      ) : (
        <div class="figures">
          {Object.entries(lists).map(([label, hits]) => (
            <button
              aria-expanded={opened === label}
              onClick={() => setOpened(opened === label ? null : label)}
            >
              <b>{value ? figure(hits.length) + (hits === tests && doubts.length ? "+" : "") : "…"}</b>{" "}
              {label}
            </button>
          ))}
        </div>
      )}
      {opened && (
        <Rows key={opened} of={lists[opened].filter((hit) => model.value.byId.has(hit.symbol))}>
          {(hit) => <NodeRow node={model.value.byId.get(hit.symbol)} site={hit} />}
        </Rows>
      )}
      {opened === "tests" && doubts.map((doubt) => <p class="place">{doubt}</p>)}
    </Section>
  );
}
