import type { Message } from "../model/messages.ts";
import type { Failure } from "./failure.ts";
import { imagesOf, replaceImages } from "./history.ts";
import { MAX_IMAGE_BYTES, withinImageBudget } from "./image-budget.ts";

/** Below this, images are not why a request is too large. */
const FEW_IMAGE_BYTES = 500_000;

/** Remembers what a provider has refused to take back, so that one bad block cannot end a whole session. */
export class Repairs {
  private readonly acceptedImages = new Set<string>();
  private readonly rejectedImages = new Set<string>();
  private readonly rejectedNatives = new Set<string>();
  private maxImageBytes = MAX_IMAGE_BYTES;

  /** The history without what has been rejected so far, or would be for its size. */
  apply(stored: readonly Message[], seesImages: boolean): readonly Message[] {
    const messages = seesImages ? withinImageBudget(stored, this.maxImageBytes) : stored;
    if (this.rejectedImages.size + this.rejectedNatives.size === 0) return messages;
    return messages.map((message) => {
      if (message.role === "assistant") {
        return this.rejectedNatives.has(JSON.stringify(message.native)) ? { ...message, native: undefined } : message;
      }
      const content = replaceImages(message.content, "the provider rejected it", (image) =>
        this.rejectedImages.has(image.data),
      );
      return { ...message, content };
    });
  }

  accept(sent: readonly Message[]): void {
    for (const data of imageData(sent)) this.acceptedImages.add(data);
  }

  /** Rejects more of `sent` and says what, or returns nothing if leaving things out cannot help. */
  learn(failure: Failure, sent: readonly Message[], stored: readonly Message[]): string | undefined {
    if (failure.facts.status === 413) return this.halveImages(sent, stored);
    if (failure.facts.about === "image") return this.rejectImages(sent);
    return failure.facts.about === "reasoning" ? this.rejectReasoning(sent) : undefined;
  }

  /** A gateway may take less than the providers do. */
  private halveImages(sent: readonly Message[], stored: readonly Message[]): string | undefined {
    const images = imageData(sent);
    const bytes = images.reduce((sum, data) => sum + data.length, 0);
    if (images.length < 2 || bytes < FEW_IMAGE_BYTES) return undefined;
    this.maxImageBytes = bytes / 2;
    // The cuts now fall elsewhere, so no earlier signature holds.
    this.rejectReasoning(stored);
    return "Going on without the older images.";
  }

  /** Providers seldom say which image they mean. One that has gone through before is the last to be suspected. */
  private rejectImages(sent: readonly Message[]): string | undefined {
    const all = imageData(sent);
    const isUntried = (data: string): boolean => !this.acceptedImages.has(data);
    const lastReply = sent.findLastIndex((message) => message.role === "assistant");
    // After a resume every image is untried, and the new ones are those that the model has yet to see.
    const older = imageData(sent.slice(0, lastReply + 1));
    const suspects = [older.filter(isUntried), all.filter(isUntried), older, all].find((group) => group.length > 0);
    if (!suspects) return undefined;
    for (const data of suspects) this.rejectedImages.add(data);
    return suspects.length === 1 ? "Going on without one image." : `Going on without ${suspects.length} images.`;
  }

  private rejectReasoning(sent: readonly Message[]): string | undefined {
    const natives = sent.flatMap((message) => (message.role === "assistant" && message.native ? [message.native] : []));
    for (const native of natives) this.rejectedNatives.add(JSON.stringify(native));
    return natives.length > 0 ? "Going on without the earlier reasoning." : undefined;
  }
}

function imageData(messages: readonly Message[]): string[] {
  return messages.flatMap((message) => (message.role === "assistant" ? [] : imagesOf(message))).map(({ data }) => data);
}
