// `$name` gives the value of a store, so a store has the members of its value too.

declare class Store<T> {
  subscribe(run: (value: T) => any): any;
  update(change: (value: T) => any): void;
}
export type Readable<T> = Store<T> | T;
export type Writable<T> = Readable<T>;

export declare function writable<T>(value?: T): Readable<T>;
export declare function readable<T>(value?: T): Readable<T>;
export declare function get<T>(store: Store<T>): T;
