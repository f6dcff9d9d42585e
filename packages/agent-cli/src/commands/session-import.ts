import { existsSync } from "node:fs";
import { resolve } from "node:path";
import {
  ConfigError,
  claudeTranscriptPath,
  counted,
  type Homes,
  type ImportReport,
  importSession,
  listClaudeSessions,
} from "@haru/agent-sdk";
import { remark } from "../stdout.ts";
import { listingLine } from "./session-text.ts";

interface Request {
  /** A file, or the id of one of Claude Code's sessions. */
  source: string | undefined;
  latest: boolean;
  cwd: string;
  homes: Homes;
}

/** `haru sessions import`. Gives what to print. */
export async function runImport({ source, latest, cwd, homes }: Request): Promise<string> {
  const { claudeHome, haruHome } = homes;
  const bringIn = async (path: string): Promise<string> => describe(await importSession(path, { haruHome, cwd }));
  if (source !== undefined) {
    if (latest) throw new ConfigError("Give a transcript or --latest, not both.");
    const path = existsSync(resolve(cwd, source)) ? resolve(cwd, source) : claudeTranscriptPath(claudeHome, source);
    if (path) return bringIn(path);
    throw new ConfigError(
      `"${source}" is neither a file nor a Claude Code session's id. See \`haru sessions import\`.`,
    );
  }

  const sessions = await listClaudeSessions(claudeHome, cwd);
  const none = `Claude Code has no session in ${cwd}.`;
  if (latest) {
    if (!sessions[0]) throw new ConfigError(none);
    return bringIn(sessions[0].path);
  }
  remark(
    sessions.length === 0 ? none : "Claude Code's sessions in this folder. Import one by its id, or with --latest.",
  );
  return sessions.map((session) => listingLine(session, false)).join("");
}

function describe({ id, outcome, name, prompts, calls, isCompacted, damagedLines }: ImportReport): string {
  const resume = `Go on with it: haru --resume ${id}\n`;
  if (outcome === "unchanged") return `It has been imported already, and has not changed since.\n${resume}`;
  const lines = [
    `Imported ${name ? `"${name}": ` : ""}${counted(prompts, "prompt")} and ${counted(calls, "tool call")}.`,
    outcome === "copy" && "It has changed since the last import, so this is a new session. The earlier one is kept.",
    isCompacted && "It begins with Claude Code's summary of what came before its last compaction.",
    damagedLines > 0 && `Skipped ${counted(damagedLines, "damaged line")}.`,
    calls > 0 && "/undo does not cover what Claude Code changed.",
    resume,
  ];
  return lines.filter(Boolean).join("\n");
}
