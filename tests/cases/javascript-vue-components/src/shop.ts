export class Item { price() { return 1; } }
export class Decoy { price() { return 2; } }
export function stock(): Item[] { return []; }
export function money(value: number) { return `${value}`; }
export function reload() {}
