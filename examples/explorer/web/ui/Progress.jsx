import { status } from "../data/store.js";
import { figure } from "./parts.jsx";

const STAGES = {
  scan: "Looking for changes",
  extract: "Parsing files",
  resolve: "Resolving names",
  link: "Linking calls",
  read: "Reading the graph",
  trace: "Following untrusted data",
};

/** How the scan is going, or why it failed. While `waiting` for the first graph, there is always something. */
export function Progress({ waiting }) {
  const { error, progress = null } = status.value;
  if (error) {
    return (
      <p class="notice error" role="alert">
        {error}
      </p>
    );
  }
  if (!progress && !waiting) return null;
  const { stage = "read", done, total } = progress ?? {};
  return (
    <p class="notice" role="status">
      {STAGES[stage] ?? stage}
      {total > 0 && ` ${figure(done)} of ${figure(total)}`}
      {total > 0 ? <progress key="known" value={done} max={total} /> : <progress key="unknown" />}
    </p>
  );
}
