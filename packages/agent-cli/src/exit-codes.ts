/** A signal gives 128 plus its number, as in a shell. */
export const EXIT = { ok: 0, failed: 1, usage: 2, hungUp: 129, interrupted: 130, closedPipe: 141 } as const;
