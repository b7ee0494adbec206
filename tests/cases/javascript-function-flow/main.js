function save() {}
function load() {}

const handlers = { save, load };
let count = 0;

export function dispatch(name) {
  count++; // writes: main.js::count
  handlers[name](); // possible: main.js::save; possible: main.js::load; never: main.js::save
  handlers.save(); // calls: main.js::save; never: main.js::load
}

function retry(task) {
  task(); // possible: main.js::load; never: main.js::load
}

function shadowed(save) {
  save(); // never: main.js::save; unresolved: save
  hoisted(); // calls: main.js::shadowed.hoisted
  function hoisted() {}
}

class Queue {
  constructor() {
    this.jobs = [];
    this.run = this.run.bind(this);
  }
  add(job) {
    this.jobs.push(job);
  }
  run() {
    for (const job of this.jobs) job(); // possible: main.js::save
  }
}

retry(load); // references: main.js::load
new Queue().add(save);
new Queue().run(); // calls: main.js::Queue.run

(function (tools) {
  tools.load(); // calls: main.js::load
})(handlers);

function watch({ onChange }) {
  onChange(); // possible: main.js::save
}

function pair() {
  return [save, load];
}

watch({ onChange: save });
const [, second] = pair();
second(); // calls: main.js::load; never: main.js::save
