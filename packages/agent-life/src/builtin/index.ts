import type { BuiltIn } from "../programs/types.ts";
import { MEMO_SKILLS } from "./memo-skills.ts";
import { TODO_SKILLS } from "./todo-skills.ts";

// A wrong run costs more than a request, so a pattern takes free words only after a colon or beside a time.
// "Add milk to my to-dos" has the form of "add due dates to my to-dos": hints take both to the model.
export const BUILT_INS: BuiltIn[] = [...MEMO_SKILLS, ...TODO_SKILLS];
