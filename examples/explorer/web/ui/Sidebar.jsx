// The filters, with counts for the present view, and a legend that lists every node of the picture.

import { model } from "../data/store.js";
import { change, view } from "../data/view.js";
import { colourBy, edgeColour, legend } from "../scene/colours.js";
import { hiddenKinds, open, scene, selected } from "../scene/current.js";
import { Dot, figure, NodeRow, Section, Switch } from "./parts.jsx";

export function Sidebar() {
  const { counts } = scene.value;
  const colours = (
    <Switch field="colour" label="Colour" options={{ kind: "Kind", file: "File" }} value={colourBy.value} />
  );
  return (
    <aside class="sidebar" aria-label="Filters">
      <Section title="Edges">
        {model.value.kinds.map((kind) => (
          <Check
            label={kind}
            checked={!hiddenKinds.value.has(kind)}
            onChange={() => toggleKind(kind)}
            count={counts.kinds.get(kind) ?? 0}
          >
            <i class="line" style={{ color: edgeColour(kind) }} />
          </Check>
        ))}
        <Option field="possible" label="possible" count={counts.possible}>
          <i class="line dashed" />
        </Option>
      </Section>
      <Section title="Show">
        <Option field="labels" label="labels" />
        <Option field="tests" label="test code" />
      </Section>
      <Section title="Nodes" aside={colours}>
        {legend.value.map(Group)}
      </Section>
    </aside>
  );
}

function Group({ name, colour, items }) {
  return (
    <details key={name} open>
      <summary title={name}>
        <span class="name">{name}</span>
        <span class="aside">{items.length}</span>
      </summary>
      {items.map(({ node, label, outside }) => (
        <NodeRow
          key={node.id}
          node={node}
          label={label}
          dot={<Dot colour={colour} hollow={outside} />}
          aria-current={node === selected.value}
          onDblClick={() => open(node)}
        />
      ))}
    </details>
  );
}

function toggleKind(kind) {
  const hidden = new Set(hiddenKinds.value);
  if (!hidden.delete(kind)) hidden.add(kind);
  change({ hide: [...hidden].join(" ") });
}

function Option({ field, ...rest }) {
  const on = view[field].value === "on";
  return <Check checked={on} onChange={() => change({ [field]: on ? "off" : "on" })} {...rest} />;
}

function Check({ label, count, children, ...input }) {
  return (
    <label class={count === 0 ? "row idle" : "row"}>
      <input type="checkbox" aria-label={label} {...input} />
      {children}
      <span class="name">{label}</span>
      {count !== undefined && <span class="aside">{figure(count)}</span>}
    </label>
  );
}
