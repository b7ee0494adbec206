export * from "./circle";
export type * from "./circle";
export * from "outside-shapes";
export * as squares from "./square";
export { default as Disc } from "./circle";
export { area as squareArea } from "./square";
