import type { BuiltIn } from "../programs/types.ts";
import { MEMO_SKILLS } from "./memo-skills.ts";
import { TODO_SKILLS } from "./todo-skills.ts";

export const BUILT_INS: BuiltIn[] = [...MEMO_SKILLS, ...TODO_SKILLS];
