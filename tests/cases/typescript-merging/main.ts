import { Codec, Mode, Wire } from "./codec";

export function send(frame: Wire.Frames.Frame) {
  Codec.create().encode(); // calls: codec.ts::Codec.create; calls: codec.ts::Codec.encode
  new Codec().compress().encode(); // calls: codec.ts::Codec.encode
  frame.encode(); // calls: codec.ts::Wire.Frames.Frame.encode; never: codec.ts::Codec.encode
  trace(); // calls: codec.ts::trace
  return Mode.Fast; // references: codec.ts::Mode.Fast
}
