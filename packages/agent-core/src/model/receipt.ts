/** What code, and never a model, says became of an action. */
export interface Receipt {
  /** `unknown`: it was cut off, and may have happened. `none`: the user asked for an action, and nothing ran. */
  status: "done" | "failed" | "denied" | "unknown" | "none";
  /** What acted, such as a skill's name. */
  title: string;
  text: string;
  /** The call that it is for. */
  callId?: string;
  /** The call before it, which never started for a slip in its arguments, and of which this is another try. */
  replaces?: string;
  /** It was written on resume, for a turn that a dead process left open. */
  isLate?: boolean;
}

/** Whether a call was made, and is not known to have worked. */
export function isSetback({ status, callId }: Receipt): boolean {
  return status !== "done" && (status !== "none" || callId !== undefined);
}

/** The calls that are not known to have worked. Of several tries at one call, only the last counts. */
export function setbacksOf(receipts: readonly Receipt[]): Receipt[] {
  const isReplaced = ({ callId }: Receipt, index: number): boolean =>
    callId !== undefined && receipts[index + 1]?.replaces === callId;
  return receipts.filter((receipt, index) => isSetback(receipt) && !isReplaced(receipt, index));
}
