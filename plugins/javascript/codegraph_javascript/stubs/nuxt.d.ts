// What a file of a Nuxt project may use with no import. Any name that is not found elsewhere is Nuxt's.

export { ref, shallowRef, useTemplateRef, computed, reactive, readonly, toRefs, unref, inject, Ref, PropType } from "vue";
import { Ref } from "vue";

export declare function useState<T>(key: string, initial?: () => T): Ref<T>;
export declare function useAsyncData<T>(key: string, load: () => Promise<T>): Promise<{ data: Ref<T> }>;
