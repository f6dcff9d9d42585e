import { Ledger } from "@haru/agent-sdk";

/** The hashes of a skill's code for which the user chose "always". */
export function approvalsOf(haruHome: string, id: string): Ledger {
  return new Ledger(haruHome, "allowed-skills.json", `skills/${id}`);
}
