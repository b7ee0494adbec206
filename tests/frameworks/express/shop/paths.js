const VERSION = "v1";
exports.API = "/api/" + VERSION;
