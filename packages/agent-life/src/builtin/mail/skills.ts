import type { BuiltIn } from "../../programs/types.ts";

export const SKILLS: BuiltIn[] = [];
