export function useDb() {}
