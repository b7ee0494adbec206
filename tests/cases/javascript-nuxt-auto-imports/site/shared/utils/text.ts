export function slug() {}
