// The parts of Angular through which the repository's own values and types pass.

export declare class InjectionToken<T> { [value]: T; }
export declare function inject<T>(token: (new () => T) | InjectionToken<T>, options?: any): T;

export interface Signal<T> {
  (): T;
  set(value: T): void;
  update(change: (value: T) => T): void;
  asReadonly(): Signal<T>;
}
export type WritableSignal<T> = Signal<T>;
export declare function signal<T>(initial: T, options?: any): Signal<T>;
export declare function computed<T>(make: () => T, options?: any): Signal<T>;
export declare function input<T>(initial?: T, options?: any): Signal<T>;
export declare namespace input { function required<T>(options?: any): Signal<T>; }
export declare function model<T>(initial?: T, options?: any): Signal<T>;
export declare function viewChild<T>(locator: (new () => T) | string, options?: any): Signal<T>;
