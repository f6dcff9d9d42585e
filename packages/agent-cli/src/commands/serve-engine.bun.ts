const NEVER_HOT = 1_000_000;

/** The service itself only passes messages on. Compiling its code would cost it megabytes, and save no time. */
export function stayInInterpreter(): void {
  globalThis.Bun?.unsafe.setJITPolicy(NEVER_HOT);
}
