import { effect } from "@preact/signals";
import { model } from "../data/store.js";
import { Panel } from "../panel/Panel.jsx";
import { Header } from "./Header.jsx";
import { Picture } from "./Picture.jsx";
import { Progress } from "./Progress.jsx";
import { Sidebar } from "./Sidebar.jsx";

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
  return (
    <div class="app">
      <Header />
      <Sidebar />
      <Picture />
      <Panel />
    </div>
  );
}
