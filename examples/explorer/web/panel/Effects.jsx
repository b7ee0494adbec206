// What a node does beyond the program: SQL, reads of the environment, outgoing requests and errors.

import { backend } from "../data/store.js";
import { CitedRow, Rows, Section } from "../ui/parts.jsx";
import { useAnswer } from "./answer.js";

/** Errors are by far the commonest, and would bury the rest. */
const errorsLast = (a, b) => (a.kind === "error") - (b.kind === "error");

export function Effects({ node }) {
  const { value, error } = useAnswer(backend.effects, node);
  if (!error && !value?.found.length) return null;
  const reach = value && <small>{value.deep ? "with all that it runs" : "its own only"}</small>;
  return (
    <Section title="Effects" aside={reach}>
      {error && <p class="muted">{error}</p>}
      <Rows of={value?.found.toSorted(errorsLast) ?? []}>
        {(effect) => (
          <CitedRow site={effect}>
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
