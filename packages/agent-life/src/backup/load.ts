/** The package's entry is loaded at every start, and this only for `haru backup` and `haru restore`. */
export function loadBackup(): Promise<typeof import("./index.ts")> {
  return import("./index.ts");
}
