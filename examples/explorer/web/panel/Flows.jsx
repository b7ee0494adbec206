// The ways by which untrusted data may pass through a node to SQL, a shell, a file path or a URL.

import { computed } from "@preact/signals";
import { contains, nodeAt } from "../data/model.js";
import { flows, model } from "../data/store.js";
import { CitedRow, Possible, Rows, Section } from "../ui/parts.jsx";

const placed = computed(() =>
  flows.value.found.map((flow) => ({
    ...flow,
    steps: flow.steps.map((step) => ({ ...step, node: nodeAt(model.value, step) })),
  })),
);

export function Flows({ node }) {
  const found = placed.value.filter(({ steps }) =>
    steps.some((step) => step.node && contains(node, step.node)),
  );
  const { error } = flows.value;
  return (
    (error || found.length > 0) && (
      <Section title="Data flow" aside={<small>evidence, not proof</small>}>
        {error && <p class="muted">{error}</p>}
        <Rows of={found}>{(flow) => <Flow flow={flow} open={Boolean(node.file) && found.length < 3} />}</Rows>
      </Section>
    )
  );
}

function Flow({ flow: { severity, source, sink, confidence, steps }, open }) {
  const { node } = steps.at(-1);
  return (
    <details open={open}>
      <summary>
        <span class={`chip tag ${severity}`}>{severity}</span>
        <span class="name">{`${source} → ${sink}`}</span>
        <span class="aside">
          <Possible when={confidence === "possible"} />
          {node?.title}
        </span>
      </summary>
      <div class="nested">
        {steps.map((step) => (
          <CitedRow site={step}>
            <span class="muted tag">{step.kind}</span>
            <code class="name">{step.name}</code>
          </CitedRow>
        ))}
      </div>
    </details>
  );
}
