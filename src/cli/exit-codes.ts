export const EXIT = { done: 0, gateFailed: 1, badInput: 2, inconclusive: 3 } as const;
