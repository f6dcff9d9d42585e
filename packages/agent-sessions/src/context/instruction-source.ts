import { createHash } from "node:crypto";
import { onceEach } from "@haru/agent-core";
import type { Entry } from "../timeline/entries.ts";
import { entriesOf } from "../timeline/views.ts";
import type { ContextSource, Note } from "./conversation.ts";
import type { InstructionFile } from "./instructions/collector.ts";
import { formatInstructions } from "./instructions/format.ts";
import { createInstructionLoader, type InstructionLoader, type InstructionOptions } from "./instructions/loader.ts";

const HASH_LENGTH = 16;

/** Reads the instruction files afresh for each turn, and passes on those that the conversation does not hold yet. */
export class InstructionSource implements ContextSource {
  readonly topic = "instructions";
  readonly #options: InstructionOptions;
  readonly #warn: (text: string) => void;
  /** Touched files that brought instructions of their own. */
  readonly #governed = new Set<string>();
  readonly #touched: string[] = [];
  #loader: InstructionLoader;

  constructor(options: InstructionOptions, warn: (text: string) => void) {
    this.#options = options;
    this.#warn = onceEach(warn);
    this.#loader = createInstructionLoader(options);
  }

  /** Instructions that apply to these files join the next request. */
  touched(paths: string[]): void {
    this.#touched.push(...paths);
  }

  async poll(entries: readonly Entry[], isNewTurn: boolean): Promise<Note | undefined> {
    if (isNewTurn) this.#loader = createInstructionLoader(this.#options);
    const loads = isNewTurn ? [await this.#loader.atStart()] : [];
    for (const path of [...(isNewTurn ? this.#governed : []), ...this.#touched.splice(0)]) {
      const loaded = await this.#loader.forFile(path);
      if (loaded.files.length > 0) this.#governed.add(path);
      loads.push(loaded);
    }
    for (const warning of loads.flatMap((loaded) => loaded.warnings)) this.#warn(warning);
    const files = loads.flatMap((loaded) => loaded.files);
    return files.length > 0 ? this.#news(files, entries) : undefined;
  }

  #news(files: InstructionFile[], entries: readonly Entry[]): Note | undefined {
    const keys = entriesOf(entries, "context").flatMap((entry) => (entry.topic === this.topic && entry.keys) || []);
    const sent = new Map(keys.map((key) => [key.slice(HASH_LENGTH), key]));
    const fresh = files.filter((file) => sent.get(file.path) !== keyOf(file));
    if (fresh.length === 0) return undefined;
    const edited = fresh.some((file) => sent.has(file.path))
      ? "These replace the earlier text of the same files.\n"
      : "";
    return { text: edited + formatInstructions(fresh), keys: fresh.map(keyOf), pinned: true };
  }
}

function keyOf({ path, text }: InstructionFile): string {
  return createHash("sha256").update(text).digest("hex").slice(0, HASH_LENGTH) + path;
}
