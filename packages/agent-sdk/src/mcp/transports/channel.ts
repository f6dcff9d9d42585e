import type { Transport } from "@modelcontextprotocol/client";

/** A transport, and what only its kind knows about a failure. */
export interface Channel {
  transport: Transport;
  /** A login could help, since its entry brings no credentials of its own. */
  usesLogin?: boolean;
  /** Why it closed by itself. */
  ending?(): string | undefined;
  stderr?(): string;
  /** Tells the server that the session is over. */
  leave?(): Promise<void>;
}
