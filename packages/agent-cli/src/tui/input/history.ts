import { escapeRegExp, type PastPrompt } from "@haru/agent-sdk";
import { type Fragment, fragmentOf, slice, spelledOut } from "./fragment.ts";

/** Something that was, or may be, sent. */
export interface Message extends Fragment {
  isShell: boolean;
}

interface Kept {
  message: Message;
  /** As it is searched and compared. */
  text: string;
}

const MAX_MESSAGES = 1_000;

/** What was sent in this project, newest first and each once. Saved sessions are its only store. */
export class History {
  readonly #readSaved: () => Promise<PastPrompt[]>;
  #kept: Kept[] = [];
  #loading: Promise<void> | undefined;
  #isLoaded = false;

  constructor(known: PastPrompt[], readSaved: () => Promise<PastPrompt[]>) {
    this.#readSaved = readSaved;
    this.#append(known);
  }

  get isLoaded(): boolean {
    return this.#isLoaded;
  }

  /** Earlier sessions go after all that is known, so no index changes. */
  load(): Promise<void> {
    this.#loading ??= this.#readSaved()
      .then((saved) => this.#append(saved))
      .finally(() => {
        this.#isLoaded = true;
      });
    return this.#loading;
  }

  at(index: number): Message | undefined {
    return this.#kept[index]?.message;
  }

  add({ text, chips, isShell }: Message): void {
    const added = keptOf({ text, chips, isShell });
    if (added.text.trim()) this.#keep([added, ...this.#kept]);
  }

  /** The messages that hold every word of the query. */
  search(query: string): Message[] {
    const words = query.normalize().split(/\s+/).filter(Boolean).map(patternOf);
    return this.#kept.filter(({ text }) => words.every((word) => word.test(text))).map(({ message }) => message);
  }

  #append(prompts: PastPrompt[]): void {
    const messages = prompts.map(({ content, isShell }) => ({
      ...slice(fragmentOf(content), Number(isShell)),
      isShell,
    }));
    this.#keep([...this.#kept, ...messages.map(keptOf)]);
  }

  #keep(all: Kept[]): void {
    const seen = new Set<string>();
    this.#kept = all.filter(({ text }) => !seen.has(text) && seen.add(text)).slice(0, MAX_MESSAGES);
  }
}

/** Finds that text, in any case. */
export function patternOf(text: string): RegExp {
  return new RegExp(escapeRegExp(text), "i");
}

function keptOf(message: Message): Kept {
  return { message, text: (message.isShell ? "!" : "") + spelledOut(message).normalize() };
}
