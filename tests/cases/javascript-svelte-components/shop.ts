import { writable } from "svelte/store";

export class Item { price() { return 1; } }
export const chosen = writable(new Item());
export async function load() { return new Item(); }
export function tooltip(node) {}
