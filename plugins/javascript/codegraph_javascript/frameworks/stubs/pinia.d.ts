interface Options<S, G, A> { state: () => S; getters: G; actions: A }

export declare function defineStore<S, G = never, A = never>(id: string, definition: Options<S, G, A> | (() => S), more?: any): () => S & G & A;
export declare function storeToRefs<T>(store: T): T;
