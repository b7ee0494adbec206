class Text {
  show(): void {}
}

class Picture {
  show(): void {}
}

function isPicture(value: unknown): value is Picture {
  return value instanceof Picture;
}

export function draw(item: Text | Picture, holder: { item: Text | Picture }, raw: unknown) {
  if (holder.item instanceof Text) holder.item.show(); // calls: main.ts::Text.show; never: main.ts::Picture.show
  isPicture(raw) && raw.show(); // calls: main.ts::Picture.show; never: main.ts::Text.show
  (raw as Text).show(); // calls: main.ts::Text.show
  if (!isPicture(item)) {
    item.show(); // calls: main.ts::Text.show; never: main.ts::Picture.show
    return;
  }
  item.show(); // calls: main.ts::Picture.show; never: main.ts::Text.show
}

export function reassigned(kind: number) {
  let item: any = undefined;
  switch (kind) {
    case 1:
      item = new Text();
      break;
    default:
      item = new Picture();
      item.show(); // calls: main.ts::Picture.show; never: main.ts::Text.show
      return;
  }
  item.show(); // calls: main.ts::Text.show; never: main.ts::Picture.show
}
