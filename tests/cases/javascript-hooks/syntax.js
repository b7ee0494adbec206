class Cursor { next() {} }
class Rows {
  [Symbol.iterator]() { return new Cursor(); }
  async *[Symbol.asyncIterator]() {}
  [Symbol.dispose]() {}
  then(resolve) {}
  toString() {}
  toJSON() {}
  onOpen() {}
  close() {}
  fire(name) {
    this["on" + name](); // possible: syntax.js::Rows.onOpen
  }
}

export async function use() {
  using rows = new Rows(); // possible: syntax.js::Rows.[Symbol.dispose]
  for (const row of rows); // possible: syntax.js::Rows.[Symbol.iterator]; possible: syntax.js::Cursor.next
  for await (const row of rows); // possible: syntax.js::Rows.[Symbol.asyncIterator]
  [...rows]; // possible: syntax.js::Rows.[Symbol.iterator]
  const [first] = rows; // possible: syntax.js::Rows.[Symbol.iterator]
  await rows; // possible: syntax.js::Rows.then
  `${rows}`; // possible: syntax.js::Rows.toString
  "" + rows; // possible: syntax.js::Rows.toString
  JSON.stringify(rows); // possible: syntax.js::Rows.toJSON
  setTimeout(tick); // possible: syntax.js::tick
  addEventListener("load", tick); // possible: syntax.js::tick
}

function tick() {}
