import { Initializer } from "zustand";

export declare function persist<T>(initializer: Initializer<T>, options?: any): Initializer<T>;
export declare function devtools<T>(initializer: Initializer<T>, options?: any): Initializer<T>;
export declare function subscribeWithSelector<T>(initializer: Initializer<T>): Initializer<T>;
