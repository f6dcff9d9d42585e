import { stat } from "node:fs/promises";
import {
  absolutePath,
  type Content,
  estimateTokens,
  Halt,
  type JsonObject,
  messageOf,
  resolvePath,
  textOf,
} from "@haru/agent-core";
import { type Attachment, reminder } from "@haru/agent-sessions";
import type { Agent } from "./agent.ts";
import type { Mention } from "./extension.ts";
import type { Host } from "./host.ts";
import { invoke } from "./invoke.ts";

/** One way to read what follows an `@`. */
interface Reading {
  name: string;
  lines?: { offset: number; limit: number };
}

interface FileCall {
  name: "Read" | "Glob";
  input: JsonObject;
}

const MAX_MENTIONS = 20;
/** Of the context. Once the mentions so far take this much, the rest are only named. */
const MAX_SHARE = 0.2;
const IMAGE_TOKENS = 2500;

const CODE = /^[ \t]*(`{3,}|~{3,})[^`\n]*\n.*?(?:^[ \t]*\1|(?!.))|(?<!`)(`{1,3})(?!`)[^\n]*?(?<!`)\2(?!`)/gms;
const MENTION = /(?<=^|[\s([{*,"'“‘「])@(?:["“]([^"”\n]{1,1024})["”](#L?\d+(?:-L?\d+)?)?|((?:\\ |(?!,@)\S){1,1024}))/gi;
const LINES = /^(.+)#L?(\d+)(?:-L?(\d+))?$/i;
const PUNCTUATION = String.raw`(?:['’]s|(?::\d+)+)?[.,;:!?)\]}>"'*”’」…。，、]*`;
const PARTICLE =
  "[은는이가을를의에와과도만로랑나요야]|으로|에서|에게|부터|까지|처럼|보다|하고|이랑|이나|마다|대로|라는|라고|이다|입니다";
/** What may follow a name without being part of it. After a Latin letter or a digit, that is any Hangul. */
const ENDING = new RegExp(`(?:(?<=[A-Za-z0-9])[가-힣]+|(?:${PARTICLE}){1,3})?${PUNCTUATION}$`, "y");
const MAX_ENDING = 24;

/** What the `@` mentions in a text stand for. One that names nothing stays plain text. */
export async function attachMentions(
  text: string,
  agent: Agent,
  host: Host,
  signal: AbortSignal,
): Promise<Attachment[]> {
  if (!text.includes("@")) return [];
  const attachments: Attachment[] = [];
  const leftOut: string[] = [];
  let tokens = 0;
  for (const mention of await mentionsIn(text, agent, host)) {
    if (attachments.length === MAX_MENTIONS || tokens > agent.models.current.info.contextWindow * MAX_SHARE) {
      leftOut.push(`@${mention.name}`);
      continue;
    }
    const attachment = await mention.attach(agent, signal).catch((error: unknown) => {
      if (signal.aborted || error instanceof Halt) throw error;
      host.warn(`@${mention.name} was not attached: ${messageOf(error)}`);
      return note(`@${mention.name} was not attached: ${messageOf(error)}`);
    });
    const admitted = { ...attachment, content: admit(attachment.content, agent) };
    attachments.push(admitted);
    for (const block of admitted.content) tokens += block.type === "text" ? estimateTokens(block.text) : IMAGE_TOKENS;
  }
  if (leftOut.length === 0) return attachments;
  const names = leftOut.slice(0, MAX_MENTIONS).join(" ") + (leftOut.length > MAX_MENTIONS ? " …" : "");
  host.warn(`There was no room to attach these, but the model can read them: ${names}`);
  return [...attachments, note(`There was no room to attach these. Read what you need: ${names}`)];
}

function note(text: string, content: Content[] = []): Attachment {
  return { topic: "mention", content: [reminder(text), ...content] };
}

function admit(content: Content[], { compactor }: Agent): Content[] {
  return compactor.admit({ message: { role: "tool", callId: "", name: "Read", content, isError: false } }).message
    .content;
}

/** Each thing once, in the order of the text. */
async function mentionsIn(text: string, agent: Agent, host: Host): Promise<Mention[]> {
  const offered = new Map(
    host.extensions.flatMap((extension) => extension.mentions?.() ?? []).map((one) => [one.name, one]),
  );
  const found = new Map<unknown, Mention>();
  for (const [, quoted, lines = "", bare = ""] of text.replace(CODE, " ").matchAll(MENTION)) {
    for (const reading of quoted === undefined ? readingsOf(bare) : withLines(quoted + lines)) {
      const named = reading.lines ? undefined : offered.get(reading.name);
      const call = named ? undefined : await callFor(reading, agent);
      if (named) found.set(named, named);
      else if (call) found.set(JSON.stringify(call), fileMention(reading.name, call));
      else continue;
      break;
    }
  }
  return [...found.values()];
}

/** The longest first. */
function readingsOf(typed: string): Reading[] {
  const exact = typed.replaceAll("\\ ", " ");
  const word = exact.normalize();
  const readings = exact === word ? [] : withLines(exact);
  for (let end = word.length; end > Math.max(0, word.length - MAX_ENDING); end--) {
    ENDING.lastIndex = end;
    if (ENDING.test(word)) readings.push(...withLines(word.slice(0, end)));
  }
  // In `@src/이`, the particle is a name that does not exist.
  const isCutShort = (name: string): boolean => name.endsWith("/") && /^[가-힣]/.test(word.slice(name.length));
  return readings.filter(({ name }) => /[\p{L}\p{N}]|^\.\.?\/$/u.test(name) && !isCutShort(name));
}

function withLines(text: string): Reading[] {
  const [, name, from, to = from] = LINES.exec(text) ?? [];
  if (name === undefined) return [{ name: text }];
  const [first = 1, last = 1] = [from, to].map((line) => Math.max(1, Number(line))).sort((a, b) => a - b);
  return [{ name: text }, { name, lines: { offset: first, limit: last - first + 1 } }];
}

async function callFor({ name, lines }: Reading, { workspace }: Agent): Promise<FileCall | undefined> {
  let path = absolutePath(workspace, name);
  try {
    // Most mentions that name nothing are plain words, which have no look-alike to search a folder for.
    if (/[^!-~]/.test(name)) path = await resolvePath(workspace, name);
  } catch {
    // Read names the look-alikes that it could mean.
    return { name: "Read", input: { file_path: path } };
  }
  // Whatever the reason for a failure, it names nothing that can be seen.
  const stats = await stat(path).catch(() => undefined);
  if (stats?.isDirectory()) return { name: "Glob", input: { pattern: "**/*", path } };
  return stats && { name: "Read", input: { file_path: path, ...lines } };
}

/** A failure is on the screen already, as the call's result. */
function fileMention(name: string, call: FileCall): Mention {
  return {
    name,
    async attach(agent, signal) {
      const { message, halt } = await invoke(agent, { ...call, approval: "ask" }, signal);
      if (halt !== undefined) throw new Halt(halt);
      if (message.isError) return note(`@${name} was not attached. ${textOf(message)}`);
      return note(call.name === "Glob" ? `The files in @${name}:` : `@${name}, as Read gives it:`, message.content);
    },
  };
}
