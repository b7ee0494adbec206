// The notes and links on a node and on all that it holds, or held before a symbol went.

import { contains, isFolder, isSymbol } from "../data/model.js";
import { model, notes } from "../data/store.js";
import { IdRow, Rows, Section } from "../ui/parts.jsx";

export function Notes({ node }) {
  const { byId } = model.value;
  const wasHeld = (id) => id?.startsWith(isFolder(node) ? node.id : node.id + (isSymbol(node) ? "." : "::"));
  const held = (id) => (byId.has(id) ? contains(node, byId.get(id)) : wasHeld(id));
  const found = notes.value.filter((note) => held(note.symbol) || held(note.target));
  return (
    found.length > 0 && (
      <Section title="Notes">
        <Rows of={found}>{(note) => <Note note={note} subject={node} />}</Rows>
      </Section>
    )
  );
}

function Note({ note, subject }) {
  return (
    <div class="note">
      {(note.target || note.symbol !== subject.id) && <IdRow id={note.symbol} />}
      {note.target && <p class="muted">↓ {note.kind}</p>}
      {note.target && <IdRow id={note.target} />}
      {note.text && <p>{note.text}</p>}
      {note.tags.map((tag) => (
        <span class="chip">{tag}</span>
      ))}
      {note.orphaned && <span class="chip dashed">its symbol is gone</span>}
      {note.stale && !note.orphaned && <span class="chip dashed">the code has changed since</span>}
      {note.author && <span class="muted">{note.author}</span>}
    </div>
  );
}
