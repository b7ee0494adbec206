import { isFolder } from "../data/model.js";

/** Label each item with its name, and its parent's too for a nested folder or where two would read the same. */
export function label(items, subject) {
  const namesakes = Map.groupBy(items, (item) => item.node.label);
  for (const item of items) {
    const { label: name, parent } = item.node;
    const nested = isFolder(item.node) && parent?.parent !== subject && parent !== subject && !item.outside;
    const qualified = parent?.parent && (nested || namesakes.get(name).length > 1);
    item.label = qualified ? `${parent.name}${isFolder(parent) ? "" : " › "}${name}` : name;
  }
}
