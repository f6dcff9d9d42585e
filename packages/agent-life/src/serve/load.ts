/** The package's entry is loaded at every start, and this only for `haru serve`. */
export function loadServe(): Promise<typeof import("./serve.ts")> {
  return import("./serve.ts");
}
