// The parts of React through which the repository's own values and types pass.

import * as React from "react";
export default React;

export declare class Context<T> { [value]: T; }
export declare class RefObject<T> { current: T; }
export declare class Component<P, S> { constructor(props?: P, context?: any); props: P; state: S; }
export declare class PureComponent<P, S> extends Component<P, S> {}
export type MutableRefObject<T> = RefObject<T>;
export type FC<P> = (props: P) => any;
export type FunctionComponent<P> = FC<P>;
export type PropsWithChildren<P> = P;

export declare function createContext<T>(initial?: T): Context<T>;
export declare function useContext<T>(context: Context<T>): T;
export declare function use<T>(source: Context<T> | Promise<T>): T;
export declare function useCallback<T>(callback: T, dependencies?: any): T;
export declare function useMemo<T>(make: () => T, dependencies?: any): T;
export declare function useDeferredValue<T>(value: T): T;
export declare function useRef<T>(initial?: T): RefObject<T>;
export declare function createRef<T>(): RefObject<T>;
export declare function useState<S>(initial?: (() => S) | S): [S, typeof setState];
declare function setState(next: any): void;
export declare function forwardRef<R, P>(render: (props: P, ref: RefObject<R>) => any): any;
