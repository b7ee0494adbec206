// The parts of Vue through which the repository's own values pass. A template unwraps a ref, so a ref
// has the members of its value too.

import * as Vue from "vue";
export default Vue;

declare class Box<T> { value: T; }
export type Ref<T> = Box<T> | T;
export type ComputedRef<T> = Ref<T>;
export type ShallowRef<T> = Ref<T>;
export type MaybeRef<T> = Ref<T>;
export type PropType<T> = T;
export declare class InjectionKey<T> { [value]: T; }

export declare function ref<T>(value?: T): Ref<T>;
export declare function shallowRef<T>(value?: T): Ref<T>;
export declare function useTemplateRef<T>(name: string): Ref<T>;
export declare function computed<T>(get: () => T): Ref<T>;
export declare function reactive<T>(value: T): T;
export declare function shallowReactive<T>(value: T): T;
export declare function readonly<T>(value: T): T;
export declare function markRaw<T>(value: T): T;
export declare function toRaw<T>(value: T): T;
export declare function toRefs<T>(value: T): T;
export declare function unref<T>(value: T): T;
export declare function inject<T>(key: InjectionKey<T>, fallback?: T): T;
