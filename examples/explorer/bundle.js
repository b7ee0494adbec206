// Bundles web/ into the Python package, with the licence of each library that ends up in the script.

import { appendFileSync, readdirSync, readFileSync } from "node:fs";
import { build } from "esbuild";

const outdir = "codegraph_explorer/bundle";

const { metafile } = await build({
  entryPoints: { explorer: "web/main.jsx" },
  outdir,
  bundle: true,
  minify: true,
  metafile: true,
  jsx: "automatic",
  jsxImportSource: "preact",
});

const libraries = new Set(
  Object.keys(metafile.inputs).flatMap((path) => path.match(/^node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []),
);
for (const folder of libraries) {
  const name = folder.replace("node_modules/", "");
  const licence = readdirSync(folder).find((file) => /^licen[cs]e/i.test(file));
  appendFileSync(`${outdir}/explorer.js`, `/* ${name}\n${readFileSync(`${folder}/${licence}`)}*/\n`);
}
