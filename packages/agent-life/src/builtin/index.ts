import type { BuiltIn } from "../programs/types.ts";

export const BUILT_INS: BuiltIn[] = [];
