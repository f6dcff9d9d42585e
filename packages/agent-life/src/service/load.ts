// The package's entry is loaded at every start, and each of these only for its subcommand.

export function loadService(): Promise<typeof import("./index.ts")> {
  return import("./index.ts");
}

export function loadSupervised(): Promise<typeof import("./supervised.ts")> {
  return import("./supervised.ts");
}
