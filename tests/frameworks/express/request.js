// Prints what really runs for each request: node request.js SERVER "GET /path"... No socket is opened.
const fs = require("node:fs");
const inject = require("light-my-request");
const typescript = require("typescript");
const { ran } = require("./servers/trace");

require.extensions[".ts"] = (module, path) => {
  const options = { module: "commonjs", target: "es2022", experimentalDecorators: true };
  module._compile(typescript.transpile(fs.readFileSync(path, "utf8"), options), path);
};

async function main(name, ...requests) {
  const exported = require(`./servers/${name}`);
  const app = exported.create ? await exported.create() : exported;
  const traces = {};
  for (const request of requests) {
    const [method, url] = request.split(" ");
    if (app.fetch) await app.request(url, { method });
    else await (app.inject ? app.inject({ method, url }) : inject(app, { method, url }));
    traces[request] = ran.splice(0);
  }
  console.log(JSON.stringify(traces));
}

main(...process.argv.slice(2));
