import { existsSync } from "node:fs";
import { type CommandContext, type CommandResult, type OutputBlock, outputOf, shorten } from "@haru/agent-sdk";
import type { Life } from "../context.ts";
import { fileIn } from "../files/disk.ts";
import { appending, editLines, readLines } from "../files/lines.ts";
import { withMemoryLock } from "../files/locks.ts";
import { accessOf } from "./access.ts";
import type { Memory } from "./extension.ts";
import { find } from "./find.ts";
import { ANSWERS, FOLDERS, PROFILE, PROFILE_LENGTH, PROJECT_FILE, personalFolder } from "./layout.ts";
import { maskSecrets } from "./secrets.ts";
import { flat, fold, localMoment, shortPath } from "./wording.ts";

const [LONGEST_MEMORY, HIT_LENGTH] = [2000, 300];
const OFF = "Memory is off, by --no-memory, by -p without --memory, or by the setting memory.enabled.";

export async function showMemory(memory: Memory, query: string, { signal }: CommandContext): Promise<CommandResult> {
  const { life } = memory;
  const { isOn, personal, project } = accessOf(life);
  const { userHome, haruHome } = life.host.setup.homes;
  const say = (text: string): OutputBlock => ({ type: "text", text });
  if (query) {
    const hits = await find(memory, { query, personal: true }, signal);
    const found = hits.flatMap(({ path, line, text }): OutputBlock[] => [
      { type: "heading", text: `${shortPath(path, userHome)}:${line}`, isQuoted: true },
      { type: "text", text: shorten(text.replace(/\s+/g, " "), HIT_LENGTH), isQuoted: true },
    ]);
    return outputOf([...(hits.length > 0 ? found : [say("Nothing in memory matches.")]), ...(isOn ? [] : [say(OFF)])]);
  }
  if (!isOn) return { text: OFF };

  const [own, claude] = project.map((folder) => fileIn(folder, PROJECT_FILE));
  const places = [
    ["Personal memory", `${personalFolder(haruHome)}/`],
    ["Project memory", own],
    ["Claude Code's memory", claude && existsSync(claude) ? claude : undefined],
  ];
  const rows = places.flatMap(([name = "", path]) => (path ? [[name, shortPath(path, userHome)]] : []));
  const layers = [PROFILE, ANSWERS, ...FOLDERS.map((name) => `${name}/`)].join(" ");
  rows.splice(1, 0, ["", layers]);
  return outputOf([
    { type: "table", rows, quoted: rows.map(([, path = ""]) => path) },
    ...(personal ? [] : [say("In a repository, personal memory is used only when you ask.")]),
    say("Edit the files as you like. /memory with a query searches them."),
  ]);
}

export async function remember(life: Life, args: string): Promise<CommandResult> {
  const { isOn, project } = accessOf(life);
  if (!isOn) throw new Error(OFF);
  const { flags, text } = withFlags(args, ["--personal"]);
  if (!text) throw new Error("Say what to keep, as in /remember I take my coffee black.");
  if (text.length > LONGEST_MEMORY) {
    throw new Error(`That is over ${LONGEST_MEMORY} characters. Save it as a file in memory's notes folder.`);
  }
  const { haruHome, userHome } = life.host.setup.homes;
  const folder = flags.has("--personal") ? undefined : project[0];
  const path = folder ? fileIn(folder, PROJECT_FILE) : fileIn(personalFolder(haruHome), PROFILE);
  const { day } = localMoment(new Date(), life.host.options.env);
  const item = `${text} (${day}, /remember in ${flat(life.channel)})`
    .split(/\r\n?|\n/)
    .map((line, index) => (index === 0 ? `- ${line}` : line && `  ${line}`));

  let isNew = true;
  await withMemoryLock(haruHome, () =>
    editLines(path, (lines) => {
      isNew = !fold(lines.join("\n")).includes(`- ${fold(text)} (`);
      return isNew ? [appending(lines, item, folder ? "Project memory" : "Profile")] : [];
    }),
  );
  const shown = shortPath(path, userHome);
  const notes = [isNew ? `Remembered in ${shown}.` : `That is in ${shown} already.`];
  if (!folder && (await readLines(path)).join("\n").length > PROFILE_LENGTH) {
    notes.push("The profile is full, so this is recalled only when it is relevant.");
  }
  if (maskSecrets(text) !== text.normalize()) {
    notes.push("It seems to hold a secret, and memory is sent to the model. /forget removes it.");
  }
  return { text: notes.join("\n") };
}

/** It works while memory is off too: whoever turned it off may want it gone. */
export async function forgetFromSession(memory: Memory, args: string, context: CommandContext): Promise<CommandResult> {
  const { host, agent, choose, signal } = context;
  const { flags, text } = withFlags(args, ["--yes", "--sessions"]);
  const { forget } = await import("./forget/forget.ts");
  const { isDone, ...result } = await forget(text, {
    homes: host.setup.homes,
    index: await memory.index(),
    yes: flags.has("--yes"),
    sessions: flags.has("--sessions"),
    choose: choose && ((question) => choose(question, signal)),
    current: { id: agent.timeline.sessionId, leave: () => host.reopen({}) },
  });
  return result;
}

/** Flags count before the text and after it, but not inside it. */
function withFlags(args: string, known: string[]): { flags: Set<string>; text: string } {
  const flags = new Set<string>();
  const pattern = new RegExp(String.raw`^(${known.join("|")})(?:\s|$)|\s(${known.join("|")})$`);
  let text = args.toWellFormed().trim();
  for (let found = pattern.exec(text); found; found = pattern.exec(text)) {
    flags.add(found[0].trim());
    text = text.replace(pattern, "").trim();
  }
  return { flags, text };
}
