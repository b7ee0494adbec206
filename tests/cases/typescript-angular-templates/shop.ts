import { Directive, Injectable, Pipe } from "@angular/core";

export class Item { price() { return 1; } }

@Injectable()
export class Shop { items: Item[] = []; open() {} }

@Pipe({ name: "money" })
export class Money { transform(value: number, unit?: string) { return ""; } }

@Directive({ selector: "[appGlow]", host: { "(mouseenter)": "glow($event)" } }) // calls: shop.ts::Glow.glow
export class Glow { glow(event: Event) {} }
