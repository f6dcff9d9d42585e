export type { Home } from "../home.ts";
export type { Dialog, Finding } from "./types.ts";

// The package's entry is loaded at every start, and each of these only for its subcommand.

export function loadConnections(): Promise<typeof import("./manage.ts")> {
  return import("./manage.ts");
}
