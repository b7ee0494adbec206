// The global names of the language, browsers, Node and test runners. Only what carries types is spelled out.
// `[awaited]` is what `await` gives.

declare class undefined {}
declare class Object {
  static assign<T, A, B, C>(target: T, a?: A, b?: B, c?: C): T & A & B & C;
  static create<T>(prototype: T, descriptors?: any): T;
  static freeze<T>(value: T): T;
  static seal<T>(value: T): T;
  static defineProperty<T>(value: T, key: any, descriptor: any): T;
  static defineProperties<T>(value: T, descriptors: any): T;
  static keys(value: any): string[];
  static getOwnPropertyNames(value: any): string[];
  static values<T>(value: { [key: string]: T }): T[];
  static entries<T>(value: { [key: string]: T }): [string, T][];
  static fromEntries<T>(entries: Iterable<[any, T]>): { [key: string]: T };
  static getPrototypeOf(); static setPrototypeOf(); static hasOwn(); static is(); static groupBy();
  static getOwnPropertyDescriptor(); static getOwnPropertyDescriptors(); static getOwnPropertySymbols();
  static isFrozen(); static isSealed(); static isExtensible(); static preventExtensions();
  toString(): string;
  toLocaleString(); valueOf(); hasOwnProperty(); isPrototypeOf(); propertyIsEnumerable();
}
declare class Function {
  call: this;
  apply: this;
  bind(): this;
  name: string;
  length: number;
}
declare class String {
  [index: number]: string;
  [Symbol.iterator](): Iterator<string>;
  length: number;
  split(): string[];
  match(): string[];
  at(): string; charAt(): string; concat(): string; padEnd(): string; padStart(): string; repeat(): string;
  replace(): string; replaceAll(): string; slice(): string; substr(): string; substring(): string;
  toLowerCase(): string; toUpperCase(): string; trim(): string; trimEnd(): string; trimStart(): string;
}
declare class Number { toFixed(): string; }
declare class Boolean {}
declare class BigInt {}
declare class Symbol {}
declare class RegExp { exec(): string[]; }
declare class Date { toISOString(): string; }
declare class Error { message: string; name: string; stack: string; }

declare class Iterable<T> { [Symbol.iterator](): Iterator<T>; }
declare class IteratorResult<T> { value: T; done: boolean; }
declare class Iterator<T> extends Iterable<T> {
  next(): IteratorResult<T>;
  map<U>(f: (item: T) => U): Iterator<U>;
  filter(f: (item: T) => any): Iterator<T>;
  forEach(f: (item: T) => any): void;
  toArray(): T[];
}
declare class Generator<T> extends Iterator<T> {}
declare class AsyncIterable<T> { [Symbol.asyncIterator](): AsyncIterator<T>; }
declare class AsyncIterator<T> extends AsyncIterable<T> { next(): Promise<IteratorResult<T>>; }
declare class AsyncGenerator<T> extends AsyncIterator<T> {}

declare class Array<T> extends Iterable<T> {
  constructor(...items: any[]);
  static from<T>(items: Iterable<T>): T[];
  static from<T, U>(items: Iterable<T>, f: (item: T, index: number) => U): U[];
  static of<T>(...items: T[]): T[];
  static isArray(value: any): value is any[];
  [index: number]: T;
  length: number;
  at(index: number): T; pop(): T; shift(): T;
  push(...items: T[]): number; unshift(...items: T[]): number;
  concat<U>(...items: (U[] | U)[]): (T | U)[];
  slice(): T[]; splice(start: number, count?: number, ...items: T[]): T[]; fill(item: T): T[];
  reverse(): T[]; toReversed(): T[]; toSpliced(): T[]; with(index: number, item: T): T[];
  flat(): (T | T[number])[];
  sort(compare?: (a: T, b: T) => any): T[];
  toSorted(compare?: (a: T, b: T) => any): T[];
  join(): string;
  forEach(f: (item: T, index: number, all: T[]) => any): void;
  map<U>(f: (item: T, index: number, all: T[]) => U): U[];
  flatMap<U>(f: (item: T, index: number, all: T[]) => U[] | U): U[];
  filter(f: (item: T, index: number, all: T[]) => any): T[];
  find(f: (item: T, index: number) => any): T;
  findLast(f: (item: T, index: number) => any): T;
  findIndex(f: (item: T, index: number) => any): number;
  findLastIndex(f: (item: T, index: number) => any): number;
  some(f: (item: T, index: number) => any): boolean;
  every(f: (item: T, index: number) => any): boolean;
  reduce(f: (sum: T, item: T, index: number) => any): T;
  reduce<U>(f: (sum: U, item: T, index: number) => any, start: U): U;
  reduceRight(f: (sum: T, item: T, index: number) => any): T;
  reduceRight<U>(f: (sum: U, item: T, index: number) => any, start: U): U;
  values(): Iterator<T>;
  entries(): Iterator<[number, T]>;
}
declare class Set<T> extends Iterable<T> {
  constructor(items?: Iterable<T>);
  add(item: T): this;
  forEach(f: (item: T) => any): void;
  keys(): Iterator<T>; values(): Iterator<T>;
}
declare class Map<K, V> extends Iterable<[K, V]> {
  constructor(entries?: Iterable<[K, V]>);
  get(key: K): V;
  set(key: K, value: V): this;
  forEach(f: (value: V, key: K) => any): void;
  keys(): Iterator<K>; values(): Iterator<V>; entries(): Iterator<[K, V]>;
}
declare class WeakMap<K, V> { get(key: K): V; set(key: K, value: V): this; }
declare class WeakRef<T> { constructor(target: T); deref(): T; }
declare class Promise<T> {
  constructor(start: (resolve: (value: T) => void, reject: (reason: any) => void) => any);
  static resolve<T>(value?: Promise<T> | T): Promise<T>;
  static all<T>(values: Iterable<Promise<T> | T>): Promise<T[]>;
  static race<T>(values: Iterable<Promise<T> | T>): Promise<T>;
  static any<T>(values: Iterable<Promise<T> | T>): Promise<T>;
  static allSettled<T>(values: Iterable<Promise<T> | T>): Promise<{ value: T }[]>;
  static reject(): Promise<never>;
  [awaited]: T;
  then<U>(done?: (value: T) => Promise<U> | U, failed?: any): Promise<U>;
  catch(failed?: any): Promise<T>;
  finally(always?: any): Promise<T>;
}
declare function structuredClone<T>(value: T): T;

// What the compilers of Vue and Svelte provide.
declare function withDefaults<T>(props: T, defaults: any): T;
declare function $state<T>(initial?: T): T;
declare function $derived<T>(value: T): T;
declare function $bindable<T>(fallback?: T): T;
declare var defineEmits, defineModel, defineOptions, defineSlots, $effect, $host, $inspect, $$props, $$restProps, $$slots;

type ReadonlyArray<T> = T[];
type ArrayLike<T> = T[];
type ReadonlySet<T> = Set<T>;
type ReadonlyMap<K, V> = Map<K, V>;
type IterableIterator<T> = Iterator<T>;
type AsyncIterableIterator<T> = AsyncIterator<T>;
type ArrayIterator<T> = Iterator<T>;
type MapIterator<T> = Iterator<T>;
type SetIterator<T> = Iterator<T>;
type IteratorObject<T> = Iterator<T>;
type PromiseLike<T> = Promise<T>;
type TemplateStringsArray = string[];
type Partial<T> = T;
type Required<T> = T;
type Readonly<T> = T;
type NonNullable<T> = T;
type NoInfer<T> = T;
type Pick<T, K> = T;
type Omit<T, K> = T;
type Exclude<T, U> = T;
type Extract<T, U> = T;
type OmitThisParameter<T> = T;
type ThisType<T> = never;

// A variable with no type is an outside name, as a value and as a type.
declare var AggregateError, ArrayBuffer, ArrayBufferLike, ArrayBufferView, AsyncDisposable, AsyncDisposableStack,
  Atomics, Awaited, BigInt64Array, BigUint64Array, CallableFunction, Capitalize, ClassDecorator,
  ClassAccessorDecoratorContext, ClassDecoratorContext, ClassFieldDecoratorContext, ClassGetterDecoratorContext,
  ClassMethodDecoratorContext, ConstructorParameters, DataView, DecoratorContext, Disposable, DisposableStack,
  BooleanConstructor, ErrorConstructor, NumberConstructor, StringConstructor, ErrorOptions, EvalError, FinalizationRegistry, Float16Array, Float32Array, Float64Array,
  IArguments, ImportMeta, Infinity, InstanceType, Int16Array, Int32Array, Int8Array, Intl, JSON, Lowercase, Math,
  MethodDecorator, NaN, ParameterDecorator, Parameters, PromiseConstructor, PromiseConstructorLike,
  PromiseSettledResult, PropertyDecorator, PropertyDescriptor, PropertyKey, Proxy, ProxyHandler, RangeError, Record,
  ReferenceError, Reflect, RegExpExecArray, RegExpMatchArray, ReturnType, SharedArrayBuffer, SuppressedError,
  SyntaxError, Temporal, ThisParameterType, TypeError, TypedPropertyDescriptor, URIError, Uint16Array, Uint32Array,
  Uint8Array, Uint8ClampedArray, Uncapitalize, Uppercase, WeakSet, WebAssembly, decodeURI, decodeURIComponent,
  encodeURI, encodeURIComponent, escape, eval, globalThis, isFinite, isNaN, parseFloat, parseInt, unescape;
declare var Buffer, BufferEncoding, Bun, Deno, NodeJS, __dirname, __filename, clearImmediate, define, exports, global,
  module, process, require, setImmediate;
declare var JSX, React, after, afterAll, afterEach, before, beforeAll, beforeEach, cy, describe, expect, fail, fdescribe,
  fit, it, jasmine, jest, specify, suite, test, vi, xdescribe, xit, xtest;
declare var AbortController, AbortSignal, AddEventListenerOptions, Animation, AnimationEvent, Attr, Audio,
  AudioContext, BeforeUnloadEvent, Blob, DOMHighResTimeStamp, BodyInit, BroadcastChannel, BufferSource, CSS, CSSStyleDeclaration, CSSStyleSheet,
  CanvasRenderingContext2D, ChildNode, ClipboardEvent, ClipboardItem, CloseEvent, Comment, CompositionEvent,
  CompressionStream, CryptoKey, CustomEvent, DOMException, DOMMatrix, DOMParser, DOMRect, DOMRectReadOnly,
  DataTransfer, DecompressionStream, Document, DocumentFragment, DragEvent, Element, ErrorEvent, Event, EventInit,
  EventListener, EventListenerObject, EventListenerOptions, EventListenerOrEventListenerObject, EventSource,
  EventTarget, File, FileList, FileReader, FocusEvent, FormData, FrameRequestCallback, HTMLAnchorElement,
  HTMLAudioElement, HTMLButtonElement, HTMLCanvasElement, HTMLCollection, HTMLDialogElement, HTMLDivElement,
  HTMLElement, HTMLElementEventMap, HTMLElementTagNameMap, HTMLFormElement, HTMLHeadingElement, HTMLIFrameElement,
  HTMLImageElement, HTMLInputElement, HTMLLIElement, HTMLLabelElement, HTMLLinkElement, HTMLMediaElement,
  HTMLOptionElement, HTMLParagraphElement, HTMLScriptElement, HTMLSelectElement, HTMLSpanElement, HTMLStyleElement,
  HTMLTableCellElement, HTMLTableElement, HTMLTableRowElement, HTMLTemplateElement, HTMLTextAreaElement,
  HTMLUListElement, HTMLVideoElement, Headers, HeadersInit, History, IDBDatabase, IDBKeyRange, IDBRequest, Image,
  ImageBitmap, ImageData, InputEvent, IntersectionObserver, IntersectionObserverEntry, KeyboardEvent, Location,
  MediaQueryList, MediaRecorder, MediaStream, MessageChannel, MessageEvent, MessagePort, MouseEvent,
  MutationObserver, MutationRecord, Navigator, Node, NodeFilter, NodeList, NodeListOf, Notification,
  OffscreenCanvas, Option, ParentNode, Path2D, PerformanceObserver, PointerEvent, PopStateEvent, ProgressEvent,
  RTCPeerConnection, Range, ReadableStream, ReadableStreamDefaultController, ReadableStreamDefaultReader, Request,
  RequestCredentials, RequestInfo, RequestInit, ResizeObserver, ResizeObserverEntry, Response, ResponseInit,
  SVGElement, SVGSVGElement, Selection, ShadowRoot, SharedWorker, Storage, StorageEvent, SubmitEvent, Text,
  TextDecoder, TextDecoderStream, TextEncoder, TextEncoderStream, Touch, TouchEvent, TransformStream,
  TransitionEvent, UIEvent, URL, URLPattern, URLSearchParams, VoidFunction, WebGL2RenderingContext,
  WebGLRenderingContext, WebSocket, WheelEvent, Window, WindowEventMap, Worker, WritableStream, XMLHttpRequest,
  XMLHttpRequestResponseType, XMLSerializer, addEventListener, alert, atob, btoa, caches, cancelAnimationFrame,
  cancelIdleCallback, clearInterval, clearTimeout, confirm, console, createImageBitmap, crypto, customElements,
  devicePixelRatio, dispatchEvent, document, fetch, getComputedStyle, getSelection, history, importScripts,
  indexedDB, innerHeight, innerWidth, localStorage, location, matchMedia, navigator, performance, postMessage,
  prompt, queueMicrotask, removeEventListener, reportError, requestAnimationFrame, requestIdleCallback, screen,
  scrollTo, self, sessionStorage, setInterval, setTimeout, window;
