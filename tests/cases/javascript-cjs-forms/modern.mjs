import build, { version } from "./factory.js";
import tools, { stop } from "./tools.js";

build(); // calls: factory.js::build
version(); // calls: factory.js::version
tools.start(); // calls: tools.js::start
stop(); // calls: tools.js::stop
