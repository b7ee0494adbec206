import { lineage } from "../data/model.js";
import { backend } from "../data/store.js";
import { enterPanel } from "../panel/Panel.jsx";
import { focused, open, part, scope, showMap, showPart } from "../scene/current.js";
import { Switch } from "./parts.jsx";
import { Search } from "./Search.jsx";
import { themeName } from "./theme.js";

export function Header({ hasPanel }) {
  const onMap = part.value === "map";
  return (
    <header>
      {hasPanel && (
        <button class="button skip" onClick={enterPanel}>
          Skip to the details
        </button>
      )}
      <svg class="logo" viewBox="0 0 24 24" role="img" aria-label="codegraph">
        <path d="M6 7 18 6 12 18Z" />
        <circle cx="6" cy="7" r="3.5" />
        <circle cx="18" cy="6" r="2.5" />
        <circle cx="12" cy="18" r="3" />
      </svg>
      <Parts />
      <Search />
      {onMap && <Switch field="space" label="Space" options={{ "2d": "2D", "3d": "3D" }} />}
      <Switch
        field="theme"
        label="Theme"
        options={{ light: "Light", dark: "Dark" }}
        value={themeName.value}
      />
      {backend.rescan && (
        <button class="button" onClick={backend.rescan}>
          Rescan
        </button>
      )}
      {onMap && (
        <nav aria-label="Place">
          {lineage(focused.value ?? scope.value).map((node) => (
            <button onClick={() => open(node)}>{node.name.replace(/\/$/, "")}</button>
          ))}
        </nav>
      )}
    </header>
  );
}

function Parts() {
  const base = backend.base();
  return (
    <div class="switch parts" role="group" aria-label="View">
      <button aria-pressed={part.value === "map"} onClick={showMap}>
        Map
      </button>
      <button
        aria-pressed={["list", "feature"].includes(part.value)}
        onClick={() => showPart("list", "features")}
      >
        Features
      </button>
      {base && (
        <button aria-pressed={part.value === "change"} onClick={() => showPart("change", base)}>
          Change
        </button>
      )}
    </div>
  );
}
