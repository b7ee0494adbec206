// Joins the canvas to the view, and says what the picture leaves out.

import { effect } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { Stage } from "../canvas/stage.js";
import { annotated } from "../data/store.js";
import { view } from "../data/view.js";
import { itemColours } from "../scene/colours.js";
import {
  focused,
  hovered,
  itemFor,
  missing,
  open,
  scene,
  select,
  selected,
  unfocus,
} from "../scene/current.js";
import { counted, figure, Switch } from "./parts.jsx";
import { Progress } from "./Progress.jsx";
import { themeName, wear } from "./theme.js";

export function Picture() {
  const canvas = useRef();
  const stage = useRef();
  useEffect(() => {
    stage.current = new Stage(canvas.current, {
      hover(node) {
        hovered.value = node;
        canvas.current.title = node?.id ?? "";
      },
      click: select,
      open: (node) => node && open(node),
    });
    return effect(() => stage.current.show(look()));
  }, []);
  return (
    <main class="map">
      <canvas ref={canvas} role="img" aria-label="The graph. Its nodes are listed beside it." aria-busy />
      <div class="notices">
        {focused.value && <FocusBar />}
        {missing.value.map((id) => (
          <p class="notice">{id} is not in the graph.</p>
        ))}
        {!scene.value.items.length && <p class="notice">No source file is indexed.</p>}
        <Progress />
      </div>
      <footer>
        <Caption />
        <button class="button" onClick={() => stage.current.reset()}>
          Fit
        </button>
      </footer>
    </main>
  );
}

function look() {
  const chosen = itemFor(selected.value ?? focused.value);
  // The subject of a focus touches most of the picture, so lighting its neighbours would say nothing.
  const lit = chosen?.node === focused.value ? undefined : chosen;
  return {
    scene: scene.value,
    place: JSON.stringify([view.in.value, view.focus.value]),
    solid: view.space.value === "3d",
    labels: view.labels.value === "on",
    colours: itemColours.value,
    annotated: annotated.value,
    selected: chosen,
    active: itemFor(hovered.value) ?? lit,
    theme: wear(themeName.value),
  };
}

function FocusBar() {
  return (
    <div class="notice">
      <span class="name">
        Focus on <b>{focused.value.title}</b>
      </span>
      <span class="muted">depth</span>
      <Switch field="depth" label="Depth" options={{ 1: "1", 2: "2", 3: "3" }} />
      <button class="button" onClick={unfocus}>
        Leave
      </button>
    </div>
  );
}

function Caption() {
  const { items, links, total } = scene.value;
  const faint = links.filter((link) => !link.strong).length;
  return (
    <p role="note">
      <b>
        {items.length < total && `The ${figure(items.length)} most connected of `}
        {counted(total, "node")}, {counted(links.length, "link")}
      </b>
      {faint > 0 && ` (${figure(faint)} faint until you point at a node)`} · Double-click to open
      {view.space.value === "3d" && " · Drag to turn"}
    </p>
  );
}
