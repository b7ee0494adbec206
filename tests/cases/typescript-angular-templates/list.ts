import { Component, inject } from "@angular/core";
import { Shop } from "./shop";

@Component({ selector: "app-list", templateUrl: "./list.html" }) // imports: list.html
export class List {
  shop = inject(Shop);
  byId() {}
  ngOnInit() { // possible: list.ts::List.ngOnInit
    this.shop.open(); // calls: shop.ts::Shop.open
  }
  first() { return this.shop.items[0]; }
}
