import { effect } from "@preact/signals";
import { model } from "../data/store.js";
import { Divider } from "../panel/Divider.jsx";
import { Panel } from "../panel/Panel.jsx";
import { Change } from "../pictures/Change.jsx";
import { Feature, Features } from "../pictures/Feature.jsx";
import { part, selected, stepBack } from "../scene/current.js";
import { Header } from "./Header.jsx";
import { Picture } from "./Picture.jsx";
import { Progress } from "./Progress.jsx";
import { Sidebar } from "./Sidebar.jsx";

const MAINS = { map: Picture, list: Features, feature: Feature, change: Change };

addEventListener("keydown", (event) => event.key === "Escape" && model.value && stepBack());

effect(() => {
  if (model.value) document.title = `${model.value.root.name} · codegraph`;
});

export function App() {
  if (!model.value) {
    return (
      <div class="loading">
        <Progress waiting />
      </div>
    );
  }
  const Main = MAINS[part.value];
  const onMap = part.value === "map";
  const hasPanel = onMap || Boolean(selected.value);
  return (
    <div class={onMap ? "app with-sidebar" : "app"}>
      <Header hasPanel={hasPanel} />
      {onMap && <Sidebar />}
      <Main />
      {hasPanel && (
        <section class="side" aria-label="Panel">
          <Divider />
          <Panel />
        </section>
      )}
    </div>
  );
}
