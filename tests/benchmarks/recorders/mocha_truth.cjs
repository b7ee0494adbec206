// Writes which functions each Mocha test runs, from V8's precise coverage. From a project's root:
//
//     TRUTH=out.json.gz npx mocha --require this/file
//
// Only a test's own body is recorded, not its hooks. A function is given by its first line, with no name.

const fs = require("node:fs");
const inspector = require("node:inspector");
const path = require("node:path");
const url = require("node:url");
const zlib = require("node:zlib");
const { Suite, Runnable } = require(require.resolve("mocha", { paths: [process.cwd()] }));

const session = new inspector.Session();
session.connect();
session.post("Profiler.enable");
session.post("Profiler.startPreciseCoverage", { callCount: true });

const functions = new Map();
const tests = new Map();
const sources = new Map();
const relative = (file) => path.relative(process.cwd(), file);

function lineAt(file, offset) {
  if (!sources.has(file)) sources.set(file, fs.readFileSync(file, "utf8"));
  return sources.get(file).slice(0, offset).split("\n").length;
}

/** Adds to `ran` what has been called since the last time. */
function collect(ran) {
  session.post("Profiler.takePreciseCoverage", (_, { result }) => {
    for (const script of ran ? result : []) {
      const file = script.url.startsWith("file:") && url.fileURLToPath(script.url);
      if (!file || /^\.\.|node_modules/.test(relative(file))) continue;
      for (const [{ startOffset, count }] of script.functions.map((each) => each.ranges)) {
        if (!count || !startOffset) continue;
        const key = JSON.stringify([relative(file), lineAt(file, startOffset), ""]);
        if (!functions.has(key)) functions.set(key, functions.size);
        ran.add(functions.get(key));
      }
    }
  });
}

const addTest = Suite.prototype.addTest;
Suite.prototype.addTest = function (test) {
  const line = new Error().stack.split(`${test.file}:`)[1];
  const key = line && JSON.stringify([relative(test.file), parseInt(line), ""]);
  if (key && !tests.has(key)) tests.set(key, new Set());
  test.ran = tests.get(key);
  return addTest.call(this, test);
};

const run = Runnable.prototype.run;
Runnable.prototype.run = function (done) {
  collect(null);
  return run.call(this, (error) => {
    collect(this.ran);
    done(error);
  });
};

process.on("exit", () => {
  const truth = {
    functions: [...functions.keys()].map((key) => JSON.parse(key)),
    calls: [],
    tests: [...tests].map(([key, ran]) => [...JSON.parse(key), [...ran].sort((a, b) => a - b)]),
  };
  fs.writeFileSync(process.env.TRUTH, zlib.gzipSync(JSON.stringify(truth)));
});
