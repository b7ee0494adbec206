export class Codec {
  encode(): void {
    this.flush(); // calls: codec.ts::Codec.flush
  }
}

export interface Codec {
  flush(): void;
}

export namespace Codec {
  export function create(): Codec {
    return new Codec();
  }
}

export namespace Wire.Frames {
  export class Frame {
    encode(): void {}
  }
}

export enum Mode {
  Fast,
}

declare global {
  function trace(): void;
}
