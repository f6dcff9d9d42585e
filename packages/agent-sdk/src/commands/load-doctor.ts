export type { Checks, Diagnosis } from "./checks.ts";

/** The checks of `/doctor`, for a program that adds its own. */
export async function loadDoctor(): Promise<typeof import("./checks.ts") & typeof import("./doctor.ts")> {
  return { ...(await import("./checks.ts")), ...(await import("./doctor.ts")) };
}
