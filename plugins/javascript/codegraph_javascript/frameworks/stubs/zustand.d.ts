type Initializer<T> = (set: (change: T | ((state: T) => any)) => void, get: () => T, store: StoreApi<T>) => T;
export type StateCreator<T, A, B, Slice = T> = (set: (change: (state: T) => any) => void, get: () => T) => Slice;

export interface StoreApi<T> {
  (): T;
  <U>(select: (state: T) => U, equal?: any): U;
  getState(): T;
  getInitialState(): T;
  setState(change: T | ((state: T) => any), replace?: boolean): void;
  subscribe(listener: (state: T, previous: T) => any): any;
}

export declare function create<T>(): (initializer: Initializer<T>) => StoreApi<T>;
export declare function create<T>(initializer: Initializer<T>): StoreApi<T>;
export declare function useStore<T>(store: StoreApi<T>): T;
export declare function useStore<T, U>(store: StoreApi<T>, select: (state: T) => U): U;
export { create as createStore, create as default, Initializer };
