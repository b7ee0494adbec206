export function paint(): void {}
