// The graph as one tree of nodes (folders, files, symbols) with edges between the symbols.
// A node's descendants are the places from `first` to `last` in `nodes`, so containment is one comparison.
// The tree follows the files, so a type's methods in other files, as Go allows, are its `elsewhere`.

/** Read the rows that documents.py writes. */
export function readModel(document) {
  const symbols = document.symbols.map((row) => readSymbol(row, document.symbols[row[0]][1]));
  const root = newNode({ id: "", name: document.name, kind: "folder" });
  const byId = new Map([root, ...symbols].map((node) => [node.id, node]));
  document.symbols.forEach(([file, , , , parent], place) => {
    const node = symbols[place];
    node.file = symbols[file];
    const owner = document.symbols[parent]?.[0] === file ? symbols[parent] : node.file;
    adopt(node === node.file ? folderOf(node.id, byId) : owner, node);
    if (owner === node.file && symbols[parent] && isSymbol(symbols[parent]))
      symbols[parent].elsewhere.push(node);
  });
  for (const owner of symbols) nameOverloads(membersOf(owner));
  const routes = document.routes.map((route) => ({
    ...route,
    handler: symbols[route.handler],
    feature: route.is_test || route.unreachable ? "" : `${route.name} at ${route.file}:${route.line}`,
  }));
  const edges = document.edges.map(([source, target, kind, possible, file, line, count]) => {
    return {
      source: symbols[source],
      target: symbols[target],
      kind,
      possible,
      file: symbols[file],
      line,
      count,
    };
  });
  for (const edge of edges) {
    edge.source.outgoing.push(edge);
    edge.target.incoming.push(edge);
  }
  const kinds = [...new Set(edges.map((edge) => edge.kind))].sort();
  return { root, nodes: number(root, []), byId, edges, kinds, routes, diagnostics: document.diagnostics };
}

export const contains = (outer, inner) =>
  (outer.first <= inner.first && inner.first <= outer.last) ||
  outer.elsewhere.some((member) => contains(member, inner));
export const membersOf = (node) => [...node.children, ...node.elsewhere];
export const isFolder = (node) => node.kind === "folder";
export const isSymbol = (node) => !isFolder(node) && node.kind !== "file";

/** A node and all that it holds. */
export const within = (model, node) =>
  [node, ...node.elsewhere].flatMap((part) => model.nodes.slice(part.first, part.last + 1));

/** The nodes from the root down to this one. */
export const lineage = (node) => (node.parent ? [...lineage(node.parent), node] : [node]);

export const spans = (node, { file, line }) =>
  node.file?.id === file && node.start <= line && line <= node.end;

/** The innermost node around a line of a file. */
export function nodeAt(model, { file, line }) {
  const start = model.byId.get(file);
  return start && (within(model, start).findLast((node) => spans(node, { file, line })) ?? start);
}

/** The edges that cross a node's border, on one `side`: "incoming" or "outgoing". */
export function crossing(model, node, side) {
  return within(model, node).flatMap((part) =>
    part[side].filter((edge) => !contains(node, farEnd(edge, side))),
  );
}

export const farEnd = (edge, side) => (side === "incoming" ? edge.source : edge.target);

/** A symbol's `title` is its qualified name. */
function readSymbol([, id, name, kind, , language, line, start, end, test, traits, signature, doc], path) {
  const shared = { id, language, line, start, end, lines: end - start + 1, test, traits, doc };
  return id === path
    ? newNode({ ...shared, name: path.split("/").at(-1), kind: "file" })
    : newNode({ ...shared, name, kind, signature, title: id.slice(`${path}::`.length) });
}

/** Only its parameters tell an overload from the others, so they go in its `label` and `title`. */
function nameOverloads(members) {
  for (const namesakes of Map.groupBy(members, (member) => member.name).values()) {
    for (const node of namesakes.length > 1 ? namesakes : []) {
      const parameters = node.signature.split(`${node.name}(`)[1]?.match(/.*\)/s)?.[0];
      if (!parameters) continue;
      node.label = `${node.name}(${parameters}`;
      node.title = `${node.title.replace(/[(#].*$/s, "")}(${parameters}`;
    }
  }
}

function newNode(fields) {
  return {
    children: [],
    elsewhere: [],
    incoming: [],
    outgoing: [],
    traits: [],
    title: fields.name,
    label: fields.name,
    ...fields,
  };
}

function folderOf(path, byId) {
  const id = path.slice(0, path.lastIndexOf("/", path.length - 2) + 1);
  if (!byId.has(id)) {
    byId.set(id, newNode({ id, name: `${id.split("/").at(-2)}/`, kind: "folder" }));
    adopt(folderOf(id, byId), byId.get(id));
  }
  return byId.get(id);
}

function adopt(parent, node) {
  node.parent = parent;
  parent.children.push(node);
}

function number(node, nodes) {
  node.first = nodes.push(node) - 1;
  for (const child of node.children) number(child, nodes);
  node.last = nodes.length - 1;
  if (isFolder(node)) {
    node.test = node.children.every((child) => child.test);
    node.lines = node.children.reduce((sum, child) => sum + child.lines, 0);
  }
  return nodes;
}
