declare module "./codec" {
  interface Codec {
    compress(): Codec;
  }
}

export {};
