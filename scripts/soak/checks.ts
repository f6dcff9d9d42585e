// What must hold whatever befalls a session. Each check looks at the disk or the system, not at haru's account of them.
import { existsSync, readdirSync, readFileSync, readlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { treeOf } from "../../packages/agent-sessions/src/checkpoints/test-project.ts";
import type { RecordedRequest } from "../../packages/testkit/src/index.ts";
import { type Line, until } from "./haru.ts";
import { MARK } from "./model.ts";

export type Tree = Record<string, string>;

const PROCESS_PATIENCE_MS = 15_000;

export function checkTree(project: string, wanted: Tree, report: string): void {
  const found = treeOf(project);
  const shown = (state: string | undefined): string => JSON.stringify(state?.slice(0, 60) ?? null);
  const wrong = Object.keys({ ...wanted, ...found })
    .filter((path) => wanted[path] !== found[path])
    .map((path) => `  ${path} is ${shown(found[path])}, and should be ${shown(wanted[path])}`);
  if (wrong.length > 0) throw new Error(`A wrong tree:\n${wrong.join("\n")}\nharu said: ${report}`);
}

/** Commands work in the project. The watcher that outlasts them works in `/`, and is known by its home. */
function belongsTo(project: string, pid: string, command: string): boolean {
  if (readlinkSync(`/proc/${pid}/cwd`).startsWith(project)) return true;
  const isWatcher = command.startsWith("bash --norc -p -c");
  return isWatcher && readFileSync(`/proc/${pid}/environ`, "utf8").includes(`HOME=${dirname(project)}/`);
}

function processesOf(project: string): { pid: number; command: string }[] {
  return readdirSync("/proc").flatMap((name) => {
    try {
      if (!/^\d+$/.test(name)) return [];
      const command = readFileSync(`/proc/${name}/cmdline`, "utf8").replaceAll("\0", " ");
      return belongsTo(project, name, command) ? { pid: Number(name), command } : [];
    } catch {
      return [];
    }
  });
}

export async function checkProcesses(project: string): Promise<void> {
  await until("processes to end", () => processesOf(project).length === 0, PROCESS_PATIENCE_MS).catch(() => {
    const left = processesOf(project).map(({ pid, command }) => `${pid} ${command.slice(0, 60)}`);
    throw new Error(`A process was left behind: ${left.join("; ")}`);
  });
}

export function endProcesses(project: string): void {
  for (const { pid } of processesOf(project)) {
    try {
      process.kill(pid, "SIGKILL");
    } catch {
      // It ended meanwhile.
    }
  }
}

/** Keeps what haru has reported as finished, and holds its timeline and its requests to that. */
export class Witness {
  readonly #sessions: string;
  readonly #file: string;
  #saved: Buffer = Buffer.alloc(0);
  #read = 0;
  readonly #stored = new Set<string>();
  #reported: string[] = [];
  /** The replies since the conversation was last compacted or rewound. */
  #current: string[] = [];

  constructor(home: string, sessionId: string) {
    this.#sessions = join(home, ".haru/sessions");
    this.#file = `${sessionId}.jsonl`;
  }

  get current(): string[] {
    return [...this.#current];
  }

  hear({ type, subtype, message }: Line): void {
    if (subtype === "compact_boundary") this.startAfresh();
    for (const block of message?.content ?? []) {
      const marks = (type === "assistant" && block.text?.match(MARK)) || [];
      this.#current.push(...marks);
      this.#reported.push(...marks, ...(block.tool_use_id ? [block.tool_use_id] : []));
    }
  }

  startAfresh(): void {
    this.#current = [];
  }

  checkRequest({ text }: RecordedRequest, marks: string[]): void {
    const missing = marks.filter((mark) => !text.includes(mark));
    if (missing.length > 0) throw new Error(`A lost entry: the model was not sent ${missing.join(" ")}`);
  }

  checkTimeline(): void {
    const paths = readdirSync(this.#sessions).map((folder) => join(this.#sessions, folder, this.#file));
    const bytes = readFileSync(paths.find(existsSync) ?? this.#file);
    if (!bytes.subarray(0, this.#saved.length).equals(this.#saved)) {
      throw new Error("A lost entry: the timeline no longer begins with what it held.");
    }
    this.#saved = bytes;
    const end = bytes.lastIndexOf("\n") + 1;
    for (const line of bytes.toString("utf8", this.#read, end).split("\n")) this.#store(line);
    this.#read = end;
    const missing = this.#reported.filter((mark) => !this.#stored.has(mark));
    if (missing.length > 0) throw new Error(`A lost entry: the timeline lacks ${missing.join(" ")}`);
    this.#reported = [];
  }

  #store(line: string): void {
    if (!/"type":"(?:reply|result)"/.test(line) || !line.endsWith("}")) return;
    const { type, message } = JSON.parse(line);
    // A resume gives a call with no result one that says so, which is not the one that was reported.
    if (type === "result" && !line.includes("its outcome is unknown")) this.#stored.add(message.callId);
    if (type === "reply") for (const mark of line.match(MARK) ?? []) this.#stored.add(mark);
  }
}
