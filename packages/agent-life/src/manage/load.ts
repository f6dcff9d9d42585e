export type SkillManager = typeof import("./index.ts");

/** The package's entry is loaded at every start, and this only for `haru skill`. */
export function loadSkillManager(): Promise<SkillManager> {
  return import("./index.ts");
}
