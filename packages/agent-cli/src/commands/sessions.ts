import { writeFileSync } from "node:fs";
import { resolve } from "node:path";
import {
  ConfigError,
  deleteSession,
  type Entry,
  findSession,
  listSessions,
  locateHomes,
  markdownOf,
  messageOf,
  printable,
  readSession,
  type SessionListing,
  Timeline,
} from "@haru/agent-sdk";
import { type Command, Option } from "commander";
import { jsonLine, print, remark } from "../stdout.ts";
import type { Frame } from "./frame.ts";
import { runImport } from "./session-import.ts";
import { listingLine } from "./session-text.ts";

type Format = "markdown" | "jsonl";

export function define(program: Command, { args, cwd, env, exitWith }: Frame): void {
  const homes = locateHomes(env);
  const { haruHome } = homes;
  const find = (idOrName: string): SessionListing => findSession(idOrName, { haruHome, cwd });
  const show = async (text: string): Promise<void> => exitWith(await print(printable(text)));

  program.description("Manage saved sessions.");
  program
    // As the default, it would take a misspelt command for its own argument.
    .command("list", { isDefault: args.every((word) => word.startsWith("-")) })
    .description("list this project's sessions, newest first")
    .option("-a, --all", "those of every project")
    .option("--json", "one JSON object a line")
    .action(async ({ all = false, json = false }: { all?: boolean; json?: boolean }) => {
      const sessions = await listSessions({ haruHome, cwd: all ? undefined : cwd });
      await show(sessions.map((session) => (json ? jsonLine(session) : listingLine(session, all))).join(""));
      if (sessions.length === 0)
        remark(all ? "No sessions." : "No sessions in this folder. --all lists every project's.");
    });
  program
    .command("show <id-or-name>")
    .description("print a conversation, with long tool output shortened")
    .action(async (idOrName: string) => {
      const session = find(idOrName);
      await show(markdownOf(session, load(session).entries, { isShort: true }));
    });
  program
    .command("export <id-or-name> [file]")
    .description("write a whole session to a new file, or print it")
    .addOption(new Option("--format <format>", "by default, from the file's name").choices(["markdown", "jsonl"]))
    .action(async (idOrName: string, file: string | undefined, { format }: { format?: Format }) => {
      const text = exported(find(idOrName), format ?? (/\.jsonl$/i.test(file ?? "") ? "jsonl" : "markdown"));
      if (file === undefined) await show(text);
      else writeNew(resolve(cwd, file), text);
    });
  program
    .command("import [file-or-id]")
    .description("bring in one of Claude Code's sessions, or list this project's")
    .option("--latest", "its newest in this project")
    .action(async (source: string | undefined, { latest = false }: { latest?: boolean }) => {
      await show(await runImport({ source, latest, cwd, homes }));
    });
  program
    .command("delete <id-or-name>")
    .description("remove a session and its saved output")
    .action(async (idOrName: string) => {
      const session = find(idOrName);
      await deleteSession(session, haruHome);
      await show(`Deleted ${session.id}.\n`);
    });
}

function load(session: SessionListing): { entries: readonly Entry[]; all: readonly Entry[] } {
  const { entries, warning } = readSession(session);
  if (warning) remark(warning);
  return new Timeline(session.id, session.cwd, { save(): void {} }, entries);
}

function exported(session: SessionListing, format: Format): string {
  const { entries, all } = load(session);
  return format === "jsonl" ? all.map(jsonLine).join("") : printable(markdownOf(session, entries, { isShort: false }));
}

function writeNew(path: string, text: string): void {
  try {
    writeFileSync(path, text, { flag: "wx", mode: 0o600 });
  } catch (error) {
    const exists = (error as NodeJS.ErrnoException).code === "EEXIST";
    throw new ConfigError(exists ? `${path} exists. Choose another name.` : `Cannot export: ${messageOf(error)}`);
  }
  remark(`Exported to ${path}.`);
}
