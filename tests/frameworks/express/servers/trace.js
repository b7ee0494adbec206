// Each handler and middleware of these servers notes its name here.
exports.ran = [];
exports.note = (name) => exports.ran.push(name);
