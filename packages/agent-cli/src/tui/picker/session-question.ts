import type { Question, SessionListing } from "@haru/agent-sdk";
import { clip } from "../lines.ts";

const PROMPT_CELLS = 200;
const UNITS = [
  ["day", 86_400_000],
  ["hour", 3_600_000],
  ["minute", 60_000],
] as const;

export function sessionQuestion(sessions: SessionListing[], now: number): Question {
  const options = sessions.map(({ id, name, firstPrompt, modified }) => ({
    label: clip([name, firstPrompt.trim()].filter(Boolean).join(": "), PROMPT_CELLS),
    hint: `${ago(now - modified.getTime())} · ${id.slice(0, 8)}`,
  }));
  return { title: "Resume which session?", options };
}

function ago(ms: number): string {
  const unit = UNITS.find(([, length]) => ms >= length);
  return unit ? new Intl.RelativeTimeFormat("en").format(-Math.floor(ms / unit[1]), unit[0]) : "just now";
}
