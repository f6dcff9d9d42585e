import { type InteractiveSession, messageOf } from "@haru/agent-sdk";
import type { Place } from "../input/boundaries.ts";
import { commandMenu } from "./commands.ts";
import { MentionSearch } from "./mention-search.ts";
import { type Menu, moved, type Word, wordAt } from "./menu.ts";

interface CompletionHost {
  session: InteractiveSession;
  changed(): void;
  notify(text: string): void;
}

/** The menu for the word at the caret. */
export class Completion {
  readonly #host: CompletionHost;
  #menu: Menu | undefined;
  #search: MentionSearch | undefined;
  /** Whether the user has moved the selection, which later finds must then leave where it is. */
  #isChosen = false;
  #afterSearch: (() => void) | undefined;

  constructor(host: CompletionHost) {
    this.#host = host;
  }

  /** Undefined while there is nothing to offer. */
  get menu(): Menu | undefined {
    return this.#menu?.suggestions.length ? this.#menu : undefined;
  }

  get isInWord(): boolean {
    return this.#menu !== undefined;
  }

  follow({ text, caret }: Place): void {
    const word = wordAt(text, caret);
    if (!word || word.kind !== this.#menu?.kind) this.close();
    this.#isChosen = false;
    this.#afterSearch = undefined;
    if (word?.kind === "command") this.#open(word, commandMenu(word.query, this.#host.session.commands));
    else if (word) this.#find(word);
  }

  move(step: number): void {
    this.#menu &&= moved(this.#menu, step);
    this.#isChosen = true;
  }

  /** Runs at once if there is something to take, or else when the search ends, unless typing has gone on. */
  whenReady(run: () => void): void {
    if (this.menu || !this.#search || this.#search.isDone) run();
    else this.#afterSearch = run;
  }

  close(): void {
    this.#search?.close();
    this.#search = undefined;
    this.#menu = undefined;
    this.#afterSearch = undefined;
  }

  #find(word: Word): void {
    this.#search ??= new MentionSearch(
      this.#host.session,
      () => this.#found(),
      (error) => this.#host.notify(`The files could not be listed: ${messageOf(error)}`),
    );
    this.#search.find(word.query);
    this.#show(word);
  }

  #found(): void {
    if (this.#menu) this.#show(this.#menu);
    const waiting = this.#afterSearch;
    if (waiting && this.#search?.isDone) {
      this.#afterSearch = undefined;
      waiting();
    }
    this.#host.changed();
  }

  #show(word: Word): void {
    const suggestions = this.#search?.best ?? [];
    const chosen = this.#isChosen ? this.#menu?.suggestions[this.#menu.selected ?? 0]?.name : undefined;
    const kept = suggestions.findIndex(({ name }) => name === chosen);
    // A folder is a whole mention already, so Enter sends it unless something in it is chosen.
    const first = word.query.endsWith("/") ? undefined : 0;
    this.#open(word, { suggestions, selected: kept < 0 ? first : kept });
  }

  #open(word: Word, offer: Pick<Menu, "suggestions" | "selected">): void {
    this.#menu = { ...word, ...offer, most: Math.max(this.#menu?.most ?? 0, offer.suggestions.length) };
  }
}
