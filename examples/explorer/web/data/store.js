// What the page knows: the model, the notes, the flows and the state of the scan, from either backend.

import { batch, computed, signal } from "@preact/signals";
import { lineage, readModel } from "./model.js";
import { saved } from "./saved.js";
import { served } from "./served.js";

export const model = signal(null);
export const notes = signal([]);
export const flows = signal({ found: [] });
export const tables = signal([]);
export const edits = signal(0);
export const status = signal({});

/** Answers what the documents do not hold. Only that of a served page has `rescan` and `difference`. */
export let backend;

/** The nodes that have a note or a link, or hold one that does. */
export const annotated = computed(() => {
  const ids = notes.value.flatMap((note) => [note.symbol, note.target]);
  return new Set(ids.flatMap((id) => model.value.byId.get(id) ?? []).flatMap(lineage));
});

export function connect() {
  const embedded = document.getElementById("saved").textContent;
  backend = embedded ? saved(receive, embedded) : served(receive);
}

function receive(news) {
  batch(() => {
    if (news.model) model.value = readModel(news.model);
    if (news.notes) notes.value = news.notes;
    if (news.flows) flows.value = news.flows;
    if (news.tables) tables.value = news.tables;
    if (news.edits) edits.value = news.edits;
    if (news.status) status.value = news.status;
  });
}
