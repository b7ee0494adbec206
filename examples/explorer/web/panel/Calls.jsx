// The calls that lead to a node and from it, as trees that unfold a step at a time.

import { useState } from "preact/hooks";
import { farEnd } from "../data/model.js";
import { NodeRow, Rows, Section } from "../ui/parts.jsx";
import { edgesOf, neighbours, siteOf } from "./Connections.jsx";

const CALLS = new Set(["calls", "instantiates", "renders"]);
const SIDES = { outgoing: "what it runs", incoming: "what leads here" };

export function Calls({ node }) {
  const sides = Object.keys(SIDES).filter((side) => steps(node, side).length);
  return (
    sides.length > 0 && (
      <Section title="Call flow">
        {sides.map((side) => (
          <details key={side} open>
            <summary>{SIDES[side]}</summary>
            <Steps trail={[node]} side={side} />
          </details>
        ))}
      </Section>
    )
  );
}

/** Calling a class runs its constructor and none of its other methods. */
function steps(node, side) {
  const constructors = node.children.filter((child) => child.traits.includes("constructor"));
  const edges =
    side === "outgoing"
      ? [node, ...constructors].flatMap((part) => part.outgoing)
      : node.traits.includes("constructor")
        ? edgesOf(node, side)
        : node.incoming;
  return neighbours(
    edges.filter((edge) => CALLS.has(edge.kind)),
    (edge) => farEnd(edge, side),
  );
}

function Steps({ trail, side }) {
  return (
    <Rows of={steps(trail.at(-1), side)}>
      {(row) => <Step key={row.node.id} {...{ row, trail, side }} />}
    </Rows>
  );
}

function Step({ row, trail, side }) {
  const [unfolded, setUnfolded] = useState(false);
  const recursive = trail.includes(row.node);
  return (
    <>
      <div class="step">
        <button
          class="unfold"
          aria-label={`Follow ${row.node.title}`}
          aria-expanded={unfolded}
          disabled={recursive || !steps(row.node, side).length}
          onClick={() => setUnfolded(!unfolded)}
        />
        <NodeRow node={row.node} {...(recursive ? { aside: "recursive" } : { site: siteOf(row) })} />
      </div>
      {unfolded && (
        <div class="nested">
          <Steps trail={[...trail, row.node]} side={side} />
        </div>
      )}
    </>
  );
}
