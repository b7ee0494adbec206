export function useCart() { return { add() {} }; }
