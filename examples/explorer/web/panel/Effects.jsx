// What a node does beyond the program: SQL, reads of the environment, outgoing requests and errors.

import { backend, model } from "../data/store.js";
import { CitedRow, Rows, Section } from "../ui/parts.jsx";
import { useAnswer } from "./answer.js";

/** Errors are by far the commonest, and would bury the rest. */
const errorsLast = (a, b) => (a.kind === "error") - (b.kind === "error");

export function Effects({ node }) {
  const { value, error } = useAnswer((subject) => backend.effects(subject, model.value), node);
  if (!error && !value?.found.length) return null;
  const reach = value && <small>{value.deep ? "with all that it runs" : "its own only"}</small>;
  return (
    <Section title="Effects" aside={reach}>
      {error && <p class="muted">{error}</p>}
      <Rows of={value?.found.toSorted(errorsLast) ?? []}>
        {(effect) => (
          <CitedRow node={model.value.byId.get(effect.symbol)} site={effect}>
            <span class="chip tag">{effect.kind}</span>
            <code class="name" title={effect.text}>
              {effect.kind === "request" && `${effect.verb} `}
              {effect.text}
            </code>
          </CitedRow>
        )}
      </Rows>
    </Section>
  );
}
