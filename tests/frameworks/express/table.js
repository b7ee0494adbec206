// Prints the routes that Express holds for the shop. A layer keeps no mount path, so `use` notes it.
const express = require("express");

const mounts = new Map();
for (const owner of [express.application, express.Router.prototype]) {
  const use = owner.use;
  owner.use = function (...given) {
    const paths = [given[0]].flat().every((each) => typeof each === "string") ? [given[0]].flat() : [""];
    const children = given.flat(Infinity).filter((each) => each.handle);
    const parent = this.router ?? this;
    const known = mounts.get(parent) ?? [];
    for (const child of children) known.push(...paths.map((path) => [path, child.router ?? child]));
    mounts.set(parent, known);
    return use.apply(this, given);
  };
}

function* routes(router, prefix) {
  for (const { route } of router.stack.filter((layer) => layer.route)) {
    for (const path of [route.path].flat()) {
      const full = (prefix + path).replace(/(?<=.)\/$/, "");
      for (const method of Object.keys(route.methods)) yield `${method.toUpperCase()} ${full}`;
    }
  }
  for (const [path, child] of mounts.get(router) ?? []) yield* routes(child, prefix + path.replace(/\/$/, ""));
}

console.log(JSON.stringify([...new Set(routes(require("./shop/app").router, ""))]));
