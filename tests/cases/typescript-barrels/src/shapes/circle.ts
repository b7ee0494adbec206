export function area(radius: number): number {
  return radius * radius;
}

export default class Circle {
  grow(): void {}
}

export interface Round {
  roll(): void;
}

export const Wheel = unknownFactory();
