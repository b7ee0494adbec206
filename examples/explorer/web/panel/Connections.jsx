// The edges that cross a node's border, by kind and direction. The picture's filters do not apply here.

import { crossing, farEnd, isFolder, isSymbol } from "../data/model.js";
import { model } from "../data/store.js";
import { edgeColour } from "../scene/colours.js";
import { figure, NodeRow, Rows, Section } from "../ui/parts.jsx";

const PASSIVES = new Map([
  ["calls", "called by"],
  ["instantiates", "instantiated by"],
  ["renders", "rendered by"],
  ["references", "referenced by"],
  ["writes", "written by"],
  ["imports", "imported by"],
  ["extends", "extended by"],
  ["implements", "implemented by"],
  ["embeds", "embedded by"],
  ["overrides", "overridden by"],
  ["raises", "raised by"],
  ["requests", "requested by"],
]);

export function Connections({ node }) {
  if (!node.parent) return null;
  const groups = ["incoming", "outgoing"].flatMap((side) =>
    [...Map.groupBy(edgesOf(node, side), (edge) => edge.kind)]
      .sort()
      .map(([kind, edges]) => ({ side, kind, edges })),
  );
  return (
    <Section title="Connections">
      {!groups.length && <p class="muted">No edge joins it to the rest of the repository.</p>}
      {groups.map((group) => (
        <Group key={`${group.side} ${group.kind}`} node={node} {...group} />
      ))}
    </Section>
  );
}

/** An instantiation is an edge to the class, and runs its constructor. */
export function edgesOf(node, side) {
  const built = side === "incoming" && node.traits.includes("constructor") ? node.parent.incoming : [];
  return [...crossing(model.value, node, side), ...built.filter((edge) => edge.kind === "instantiates")];
}

/** One row for each far end, exact production code first. `end` gives the node that an edge counts towards. */
export function neighbours(edges, end) {
  const rows = [...Map.groupBy(edges, end)].map(([node, own]) => ({
    node,
    edge: own.find((edge) => !edge.possible) ?? own[0],
    sites: own.reduce((sum, edge) => sum + edge.count, 0),
  }));
  return rows.sort((a, b) => a.node.test - b.node.test || a.edge.possible - b.edge.possible);
}

export const siteOf = ({ edge, sites }) => ({
  file: edge.file.id,
  line: edge.line,
  confidence: edge.possible ? "possible" : "exact",
  others: sites - 1,
});

function Group({ node, side, kind, edges }) {
  const atLevel = (end) => (isSymbol(node) ? end : isFolder(node) ? end.file.parent : end.file);
  const rows = neighbours(edges, (edge) => atLevel(farEnd(edge, side)));
  return (
    <details open>
      <summary>
        <i class="line" style={{ color: edgeColour(kind) }} />
        <span class="name">{side === "outgoing" ? kind : (PASSIVES.get(kind) ?? `${kind} (incoming)`)}</span>
        <span class="aside">{figure(rows.length)}</span>
      </summary>
      <Rows of={rows}>
        {(row) => (
          <NodeRow
            node={row.node}
            label={isSymbol(row.node) ? row.node.title : row.node.id || "./"}
            site={siteOf(row)}
          />
        )}
      </Rows>
    </details>
  );
}
