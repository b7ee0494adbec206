export declare function useShallow<S, U>(select: (state: S) => U): (state: S) => U;
