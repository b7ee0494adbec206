export declare function connect(): void;

interface Lease {
  release(): void;
}
