exports.plan = () => {};
