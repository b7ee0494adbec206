import { Initializer } from "zustand";

export declare function immer<T>(initializer: Initializer<T>): Initializer<T>;
