import { counted, oneLine, type Question } from "@haru/agent-core";
import { remoteChannel, type SessionListing } from "@haru/agent-sessions";

const UNITS = [
  ["day", 86_400_000],
  ["hour", 3_600_000],
  ["minute", 60_000],
] as const;

export function sessionQuestion(sessions: SessionListing[], now: number): Question {
  const options = sessions.map(({ id, name, firstPrompt, modified, channel }) => ({
    label: [name ?? remoteChannel({ channel }), oneLine(firstPrompt)].filter(Boolean).join(": "),
    isQuoted: true,
    hint: `${ago(now - modified.getTime())} · ${id.slice(0, 8)}`,
  }));
  return { title: "Resume which session?", options };
}

function ago(ms: number): string {
  const unit = UNITS.find(([, length]) => ms >= length);
  return unit ? `${counted(Math.floor(ms / unit[1]), unit[0])} ago` : "just now";
}
