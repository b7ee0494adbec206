Object.defineProperty(exports, "__esModule", { value: true });
Object.assign(exports, { pause() {} });
Object.defineProperty(exports, "resume", { get: () => proceed });

function proceed() {}
