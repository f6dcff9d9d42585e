import { isJsonObject, type Json, parseJson } from "../../model/json.ts";

export interface CallDelta {
  index?: number | null;
  id?: string | null;
  function?: { name?: string | null; arguments?: Json };
}

export interface CallDraft {
  index?: number;
  id?: string;
  name: string;
  argumentText: string;
  /** Its name came a second time: either a server that repeats itself, or the start of another call like it. */
  wasNamedAgain?: boolean;
}

/** Adds a delta to the call that it belongs to. Servers omit or reuse both `index` and `id`, so neither is trusted. */
export function addCallDelta(drafts: CallDraft[], delta: CallDelta): void {
  const index = delta.index ?? undefined;
  const id = delta.id || undefined;
  const name = delta.function?.name ?? "";
  const given = delta.function?.arguments ?? "";
  const piece = typeof given === "string" ? given : JSON.stringify(given);

  const candidates = drafts.filter((draft) => index === undefined || draft.index === index);
  const current = candidates.findLast((draft) => id && draft.id === id) ?? candidates.at(-1);
  const namesAnother = name && current?.name && (name !== current.name || (id && current.id && id !== current.id));
  if (!current || namesAnother) {
    if (id || name || piece) drafts.push({ index, id, name, argumentText: piece });
    return;
  }

  current.wasNamedAgain ||= name !== "" && current.name !== "";
  current.name ||= name;
  current.id ??= id;
  const beginsAfresh = current.wasNamedAgain && /^\s*\{/.test(piece) && isJsonObject(parseJson(current.argumentText));
  const isEcho = id !== undefined && id === current.id && piece === current.argumentText;
  if (!beginsAfresh) current.argumentText += piece;
  else if (!isEcho) drafts.push({ index, id, name: current.name, argumentText: piece });
}
