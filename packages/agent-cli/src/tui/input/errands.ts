import { messageOf } from "@haru/agent-sdk";
import type { ComposerHost } from "./composer.ts";
import { type Editor, insert, replace } from "./editor.ts";
import { editOutside } from "./external-editor.ts";
import { chipOf, type Fragment, imagesOf, joined, spelledOut, withImages } from "./fragment.ts";
import { clipboardImage, imageAt, imagePathsIn } from "./images.ts";

type Change = (editor: Editor) => Editor;

/** Work on the draft that takes time. Its result is applied to the draft as it is by then, for typing goes on. */
export class Errands {
  readonly #host: ComposerHost;
  readonly #apply: (change: Change) => void;
  #attaching = 0;

  constructor(host: ComposerHost, apply: (change: Change) => void) {
    this.#host = host;
    this.#apply = apply;
  }

  get isAttaching(): boolean {
    return this.#attaching > 0;
  }

  editOutside(before: Editor): void {
    const { session, env } = this.#host;
    void this.#run(async () => {
      const text = await this.#host.withTerminal(() => editOutside(spelledOut(before), session.cwd, env));
      if (text === spelledOut(before)) return undefined;
      const edited = withImages(text, imagesOf(before));
      return (editor) => {
        const changed = exchange(editor, before.text, edited, 0) ?? insert(editor, edited);
        return { ...changed, caret: changed.text.length };
      };
    });
  }

  pasteImage(): void {
    this.#attach(async () => {
      const image = await clipboardImage(this.#host.env);
      return (editor) => insert(editor, chipOf(image));
    });
  }

  /** Turns what has just been put in into chips, if it is the paths of images and nothing else. */
  attachDropped(before: Editor, after: Editor, text: string): void {
    const { cwd, homes } = this.#host.session;
    const paths = imagePathsIn(text, cwd, homes.userHome);
    // A command takes a path as it is, and so does a word that the path only completes.
    const isArgument = /^\/[^\s/]+\s/.test(before.text) || /[!-~]/.test(before.text.charAt(before.caret - 1));
    if (paths.length === 0 || isArgument) return;
    const added = after.text.slice(before.caret, after.caret).trim();
    this.#attach(async () => {
      const images = (await Promise.all(paths.map(imageAt))).filter((image) => image !== undefined);
      if (images.length < paths.length) return undefined;
      return (editor) => exchange(editor, added, joined(images.map(chipOf), " "), before.caret) ?? editor;
    });
  }

  #attach(work: () => Promise<Change | undefined>): void {
    this.#attaching++;
    void this.#run(() => work().finally(() => this.#attaching--));
  }

  async #run(work: () => Promise<Change | undefined>): Promise<void> {
    const change = await work().catch((error: unknown) => void this.#host.notify(messageOf(error)));
    this.#apply(change ?? ((editor) => editor));
  }
}

/** Replaces text wherever typing has moved it since. Undefined if it is gone. */
function exchange(editor: Editor, old: string, added: Fragment, near: number): Editor | undefined {
  const start = editor.text.startsWith(old, near) ? near : editor.text.lastIndexOf(old);
  if (start < 0) return undefined;
  const changed = replace(editor, start, start + old.length, added);
  const distance = editor.caret - start - old.length;
  return { ...changed, caret: editor.caret < start ? editor.caret : changed.caret + Math.max(0, distance) };
}
