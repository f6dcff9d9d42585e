import type { Host } from "../host.ts";
import type { Skills } from "./types.ts";

export function createSkills(_host: Host): Skills {
  return { list: () => [], preload: (name) => Promise.reject(new Error(`There is no skill ${name}.`)) };
}
