import { Component, input } from "@angular/core";
import { Item } from "./shop";

@Component({
  selector: "app-row",
  template: `
    <td (click)="pick()">é</td>
    {{ item().price() }}
  `,
})
export class Row {
  item = input.required<Item>();
  pick() {}
}
