const actions: Record<string, () => void> = { undo() {} };

export const run = (name: string) => actions[name](); // possible: table.ts::actions.undo
