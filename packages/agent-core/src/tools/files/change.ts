import { access, constants, readFile, readlink } from "node:fs/promises";
import { basename, dirname } from "node:path";
import { textBlock } from "../../model/messages.ts";
import type { ToolDetails, ToolOutput } from "../../model/tool-result.ts";
import type { Workspace } from "../tool.ts";
import { hunksBetween } from "./differences.ts";
import { displayPath, exists, requireRegularFile, resolvePath, statIfPresent } from "./paths.ts";
import type { ReadLedger } from "./read-ledger.ts";
import { createFile, overwriteFile } from "./store.ts";
import { detectCodec } from "./text-codec.ts";
import { encodeExactly, MAX_TEXT_BYTES, type TextFile, textCodecOf, textFileOf } from "./text-file.ts";
import { megabytes } from "./wording.ts";

/** A file that is about to be changed. */
export interface Target {
  path: string;
  shownPath: string;
  /** Undefined when it does not exist yet. */
  before: TextFile | undefined;
}

/** A change that has passed every check and is not yet written. */
export interface Change extends Target {
  after: TextFile;
  /** Whether the model will know every line of the result. */
  isFullyKnown: boolean;
  /** What the model is told once it is written. */
  report: string;
}

export async function openTarget(workspace: Workspace, ledger: ReadLedger, name: string): Promise<Target> {
  if (/\/\.{0,2}$/.test(name)) throw new Error(`${name} names a folder. Give a file's path, or use mkdir in Bash.`);
  const path = await resolvePath(workspace, name);
  const shownPath = displayPath(workspace, path);
  const stats = await statIfPresent(path);
  if (!stats) return { path, shownPath, before: undefined };
  requireRegularFile(stats, shownPath);
  requireWithinLimit(stats.size, shownPath);
  await access(path, constants.W_OK);
  const bytes = await readFile(path);
  const codec = await textCodecOf(bytes);
  if (!codec) throw new Error(`${shownPath} is a binary file. Edit and Write change only text.`);
  await ledger.requireCurrent(path, bytes, shownPath);
  return { path, shownPath, before: textFileOf(bytes, codec) };
}

export function requireWithinLimit(size: number, what: string): void {
  if (size <= MAX_TEXT_BYTES) return;
  throw new Error(`${what} is ${megabytes(size)}, over the limit of ${megabytes(MAX_TEXT_BYTES)}. Use Bash.`);
}

/** Gives a missing or empty file its content, which has no line endings to follow. */
export async function firstContent(target: Target, content: string): Promise<Change> {
  const { path, shownPath, before } = target;
  if (!before) await requireCreatable(path, shownPath);
  const codec = before?.codec ?? (await detectCodec(new Uint8Array()));
  const text = codec.bomLength > 0 ? withoutBom(content) : content;
  const bytes = Buffer.concat([before?.bytes ?? new Uint8Array(), encodeExactly(codec, text)]);
  return { ...target, after: textFileOf(bytes, codec), isFullyKnown: true, report: `Created ${shownPath}.` };
}

async function requireCreatable(path: string, shownPath: string): Promise<void> {
  if (await exists(path)) {
    throw new Error(`${shownPath} is a link to ${await readlink(path)}, which does not exist. Write that file.`);
  }
  for (let missing = path; !(await exists(missing)); missing = dirname(missing)) {
    const name = basename(missing);
    if (name === "~" || (missing !== path && /^(~\w+|\$HOME|\$\{HOME\})$/.test(name))) {
      throw new Error(`${shownPath} would create something literally named ${name}. Begin the path with ~/ or /.`);
    }
  }
}

export function withoutBom(text: string): string {
  return text.replace(/^\ufeff/, "");
}

export function diffOf({ shownPath, before, after }: Change): ToolDetails {
  return { type: "diff", path: shownPath, created: !before, hunks: hunksBetween(before?.text ?? "", after.text) };
}

export async function applyChange(
  workspace: Workspace,
  ledger: ReadLedger,
  change: Change,
  signal: AbortSignal,
): Promise<ToolOutput> {
  const { path, before, after } = change;
  const details = diffOf(change);
  signal.throwIfAborted();
  if (!before) createFile(path, after.bytes);
  else if (before.raw !== after.raw) overwriteFile(path, before.bytes, after.bytes, workspace.outputDir);
  await ledger.record(path, after.bytes, change.isFullyKnown ? "all" : undefined);
  return { content: [textBlock(change.report)], details };
}
