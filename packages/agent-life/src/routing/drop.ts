import { type Agent, type Attachment, escapeReminderTags, reminder } from "@haru/agent-sdk";
import type { Life } from "../context.ts";
import { type Question, record } from "./records.ts";
import { wordsFor } from "./words.ts";

/** Closes a question, and says so. The attachment lets the model take the message for the answer after all. */
export function drop(life: Life, agent: Agent, question: Question, why: "dropped" | "expired"): Attachment {
  record(agent, "settlement", { question, as: "dropped" }, `${question.skill}'s question: ${why}`);
  life.host.warn(wordsFor(life)[why](question.title));
  return note(
    `haru dropped its question ${JSON.stringify(question.text)}, so the skill "${question.skill}" has not run. ` +
      `Only if this message answers it, call RunSkill with ${question.input} added to ${JSON.stringify(question.args)}.`,
  );
}

/** It may quote a skill's result, which must not be able to close the reminder. */
export function note(text: string): Attachment {
  return { topic: "route", content: [reminder(escapeReminderTags(text))] };
}
