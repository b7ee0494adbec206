const build = require("./factory"); // imports: factory.js
const { version } = require("./factory"); // imports: factory.js::version
const tools = require("./tools");

build().start(); // calls: factory.js::build; calls: factory.js::start; never: tools.js::start
build().stop(); // calls: factory.js::build.stop
version(); // calls: factory.js::version
tools.start(); // calls: tools.js::start
tools.pause(); // calls: more.js::pause
tools.resume(); // calls: more.js::proceed
require("./app").start(); // calls: app.js::app.start
require("node:path").join("a"); // external: path.join
