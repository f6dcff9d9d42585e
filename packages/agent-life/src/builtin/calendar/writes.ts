import { hash } from "node:crypto";
import { UnknownOutcomeError } from "../../connections/http.ts";
import { CalendarError } from "./errors.ts";
import type { Editable } from "./find.ts";
import {
  type Calendar,
  type Change,
  type Draft,
  isSameSpan,
  type Occurrence,
  type Writer,
  type Written,
} from "./types.ts";

const MAX_TRIES = 3;
/** Google keeps the id of a cancelled event, and a moved event keeps its own. */
const MAX_IDS = 30;

/** Adds the event unless it is there. Its id comes from what it says, so no repeat makes a second one. */
export async function addOnce({ list }: Calendar, writer: Writer, draft: Draft): Promise<"added" | "there"> {
  const isIt = (found: Occurrence | undefined): boolean =>
    found?.title.normalize() === draft.title && isSameSpan(found.span, draft.span);
  if ((await list(draft.span)).occurrences.some(isIt)) return "there";

  const { title, span } = draft;
  const doubt = new Doubt();
  for (let taken = 0; taken < MAX_IDS; ) {
    const id = hash("sha256", JSON.stringify([title, span.start, span.end, span.isAllDay, taken])).slice(0, 32);
    const written = await doubt.write(() => writer.insert(id, draft));
    if (written === "done") return "added";
    if (isIt(await doubt.look(() => writer.find(id, span)))) return doubt.count > 0 ? "added" : "there";
    if (written === "conflict") taken++;
    doubt.check();
  }
  throw new CalendarError("The server refused every id for it.", "서버가 이 일정의 ID를 모두 거부했습니다.");
}

/** Another's edit in the meantime is kept, unless it touches what the user approved. */
export async function changeOnce(approved: Editable, change: Change): Promise<void> {
  const doubt = new Doubt();
  let { editor } = approved;
  for (let tries = 0; tries < MAX_TRIES; tries++) {
    if ((await doubt.write(() => editor.apply(change))) === "done") return;
    const now = await doubt.look(editor.reload);
    // That somebody else cancelled one occurrence does not end the series.
    if (change.kind === "cancel" && !now && (!change.isSeries || doubt.count > 0)) return;
    if (change.kind === "move" && now && isSameSpan(now.span, change.to)) return;
    const isAsApproved = now?.title === approved.title && now.hasGuests === approved.hasGuests;
    if (!now?.editor || !isAsApproved || !isSameSpan(now.span, approved.span)) break;
    editor = now.editor;
    doubt.check();
  }
  throw new CalendarError(
    "The event was changed elsewhere just now, so haru left it alone. Look at it again.",
    "방금 다른 곳에서 바뀐 일정이라 그대로 두었습니다. 다시 확인해 주세요.",
  );
}

/** Counts the writes that got no answer. After one, no failure proves that nothing happened. */
class Doubt {
  count = 0;
  #last: unknown;

  async write(send: () => Promise<Written>): Promise<Written | "unknown"> {
    try {
      return await send();
    } catch (error) {
      if (!(error instanceof UnknownOutcomeError)) throw this.#last ?? error;
      this.count++;
      this.#last = error;
      return "unknown";
    }
  }

  look<T>(read: () => Promise<T>): Promise<T> {
    return read().catch((error) => Promise.reject(this.#last ?? error));
  }

  check(): void {
    if (this.count >= MAX_TRIES) throw this.#last;
  }
}
