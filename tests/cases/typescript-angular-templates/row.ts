import { Component, input } from "@angular/core";
import { Item } from "./shop";

@Component({
  selector: "app-row",
  template: `
    <td (click)="delete()">é</td> <!-- calls: row.ts::Row.delete -->
    {{ item().price() }} <!-- calls: shop.ts::Item.price -->
  `,
})
export class Row {
  item = input.required<Item>();
  delete() {}
}
