import { lineage } from "../data/model.js";
import { backend } from "../data/store.js";
import { focused, open, scope } from "../scene/current.js";
import { Switch } from "./parts.jsx";
import { Search } from "./Search.jsx";
import { themeName } from "./theme.js";

export function Header() {
  return (
    <header>
      <svg class="logo" viewBox="0 0 24 24" role="img" aria-label="codegraph">
        <path d="M6 7 18 6 12 18Z" />
        <circle cx="6" cy="7" r="3.5" />
        <circle cx="18" cy="6" r="2.5" />
        <circle cx="12" cy="18" r="3" />
      </svg>
      <nav aria-label="Place">
        {lineage(focused.value ?? scope.value).map((node) => (
          <button onClick={() => open(node)}>{node.name.replace(/\/$/, "")}</button>
        ))}
      </nav>
      <Search />
      <Switch field="space" label="Space" options={{ "2d": "2D", "3d": "3D" }} />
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
    </header>
  );
}
