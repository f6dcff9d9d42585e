import { EFFORTS } from "@haru/agent-core";
import { DEFAULT_CONTEXT, DEFAULT_MAX_TURNS, PERMISSION_MODES } from "@haru/agent-sessions";

/** A setting that holds one plain value. */
export interface ConfigKey {
  name: string;
  about: string;
  /** What holds when it is not set. */
  usual?: string | number | boolean;
  values: readonly (string | boolean)[] | "number" | "text";
  /** When a change is felt, if not at once. */
  takesEffect?: "session" | "start";
}

const [session, start] = ["session", "start"] as const;

export const CONFIG_KEYS: ConfigKey[] = [
  { name: "model", about: "The model that haru starts with", values: "text", takesEffect: start },
  { name: "effortLevel", about: "How hard the model thinks", values: EFFORTS, takesEffect: start },
  { name: "language", about: "The language of replies and of the interface", values: "text" },
  {
    name: "theme",
    about: "Colours for a dark or a light background",
    usual: "auto",
    values: ["auto", "dark", "light"],
  },
  {
    name: "tui",
    about: "The whole screen, or the terminal's own scrollback",
    usual: "fullscreen",
    values: ["fullscreen", "inline"],
  },
  { name: "enterKey", about: "With newline, Alt+Enter sends", usual: "send", values: ["send", "newline"] },
  {
    name: "mouse",
    about: "False leaves the mouse to the terminal",
    usual: true,
    values: [true, false],
  },
  { name: "notifications", about: "How haru calls you", usual: "auto", values: ["auto", "bell", "off"] },
  {
    name: "permissions.defaultMode",
    about: "The permission mode that haru starts in",
    usual: "default",
    values: PERMISSION_MODES,
    takesEffect: start,
  },
  {
    name: "maxTurns",
    about: "Rounds for one prompt",
    usual: DEFAULT_MAX_TURNS,
    values: "number",
    takesEffect: session,
  },
  { name: "maxBudgetUsd", about: "A cap on spending, in US dollars", values: "number", takesEffect: start },
  {
    name: "context.compactAt",
    about: "The share of the context at which haru compacts",
    usual: DEFAULT_CONTEXT.compactAt,
    values: "number",
    takesEffect: session,
  },
  {
    name: "context.keepRounds",
    about: "The latest rounds that a compaction leaves whole",
    usual: DEFAULT_CONTEXT.keepRounds,
    values: "number",
    takesEffect: session,
  },
  { name: "maxAttempts", about: "Tries for one request to the model", values: "number", takesEffect: start },
  { name: "searxngUrl", about: "A SearXNG server for WebSearch", values: "text", takesEffect: start },
];
